package builtin

import (
	"regexp"
	"slices"

	"github.com/velero-skew/velero-skew/internal/object"
)

const (
	intOrStringKeyword = "x-kubernetes-int-or-string"
	notInV1            = "left out, because a v1 schema cannot have it here: validation is looser"
)

// makeRootStructural rewrites the schema of a CRD that pruned nothing into a
// structural one that accepts every object that it accepted, and prunes nothing.
func (n *schemaNotes) makeRootStructural(root object.Map) {
	n.force(root, n.root, "object")
	n.drop(root, n.root, "additionalProperties", "nullable")
	n.fixKeywords(root, n.root)
	root[preserveKeyword] = true

	properties := object.Child(root, "properties")
	for _, name := range []string{"apiVersion", "kind"} {
		n.force(object.Child(properties, name), n.root.Key("properties", name), "string")
	}
	metadata := object.Child(properties, "metadata")
	if metadata != nil {
		n.restrictMetadata(metadata, n.root.Key("properties", "metadata"))
		// The server does not prune metadata, and rejects a schema that says so.
		defer delete(metadata, preserveKeyword)
	}
	n.makeChildrenStructural(root, n.root)
}

// restrictMetadata leaves what v1 lets a schema say about metadata: the names.
func (n *schemaNotes) restrictMetadata(metadata object.Map, path object.Path) {
	n.force(metadata, path, "object")
	for keyword := range metadata {
		if keyword != "type" && keyword != "properties" {
			n.drop(metadata, path, keyword)
		}
	}
	properties := object.Child(metadata, "properties")
	for name := range properties {
		if name != "name" && name != "generateName" {
			delete(properties, name)
			n.change(path.Key("properties", name), notInV1)
		}
	}
	removeIfEmpty(metadata, "properties")
}

func (n *schemaNotes) makeStructural(node object.Map, path object.Path) {
	if !knownType(node["type"]) {
		n.drop(node, path, "type")
	}
	// A null passed wherever there was no type, and v1 prunes it unless told not to.
	// Without a type of our own making, all that passed still does.
	if node["type"] == nil && node[intOrStringKeyword] != true {
		node["nullable"] = true
		recogniseIntOrString(node)
	}
	n.fixKeywords(node, path)

	if node["type"] == "array" && node["items"] == nil {
		node["items"] = object.Map{}
	}
	isMap := node["type"] == "object" && node["additionalProperties"] != nil
	if node[intOrStringKeyword] != true && (node["type"] == nil || node["type"] == "object" && !isMap) {
		node[preserveKeyword] = true
	}
	n.makeChildrenStructural(node, path)
}

func (n *schemaNotes) makeChildrenStructural(node object.Map, path object.Path) {
	properties := object.Child(node, "properties")
	for name, value := range properties {
		if value == nil {
			properties[name] = object.Map{}
		}
		if child := object.Child(properties, name); child != nil {
			n.makeStructural(child, path.Key("properties", name))
		}
	}
	for _, keyword := range []string{"items", "additionalProperties"} {
		if child := object.Child(node, keyword); child != nil {
			n.makeStructural(child, path.Key(keyword))
		}
	}
}

// fixKeywords deals with one node's own keywords, and those in its junctors.
func (n *schemaNotes) fixKeywords(node object.Map, path object.Path) {
	n.dropUnsupported(node, path)
	switch {
	case node["additionalProperties"] == true:
		// It allows any key, and would have the keys' values pruned.
		delete(node, "additionalProperties")
	case !object.Empty(node["properties"]):
		n.drop(node, path, "additionalProperties")
	}
	n.relaxJunctors(node, node, path)
}

// dropUnsupported removes what a structural schema has nowhere, and reports whether
// the node still means exactly what it did.
func (n *schemaNotes) dropUnsupported(node object.Map, path object.Path) (exact bool) {
	keywords := []string{"$schema", "$ref", "id", "definitions", "dependencies", "patternProperties", "additionalItems", "uniqueItems"}
	if _, tuple := node["items"].([]any); tuple {
		keywords = append(keywords, "items")
	}
	if _, err := regexp.Compile(object.String(node, "pattern")); err != nil {
		keywords = append(keywords, "pattern")
	}
	if node[preserveKeyword] == false {
		delete(node, preserveKeyword)
	}
	return n.drop(node, path, keywords...)
}

// drop removes keywords with a note, and reports whether none of them validated.
func (n *schemaNotes) drop(node object.Map, path object.Path, keywords ...string) (exact bool) {
	exact = true
	for _, keyword := range keywords {
		value := take(node, keyword)
		switch {
		case object.Empty(value), value == (keyword == "additionalProperties"):
			// The keyword had its neutral value.
		case keyword == "description", keyword == "title", keyword == "$schema", keyword == "id", keyword == "nullable",
			keyword == "example", keyword == "externalDocs":
			n.change(path.Key(keyword), "left out, because a v1 schema cannot have it here: it validated nothing")
		default:
			n.change(path.Key(keyword), notInV1)
			exact = false
		}
	}
	return exact
}

// force gives a node the one type that its place allows.
func (n *schemaNotes) force(node object.Map, path object.Path, want string) {
	if node == nil {
		return
	}
	if had := node["type"]; !object.Empty(had) && had != want {
		n.change(path.Key("type"), "set to "+want+", the only type that v1 allows here")
	}
	node["type"] = want
}

func knownType(name any) bool {
	return slices.Contains([]any{"object", "array", "string", "integer", "number", "boolean"}, name)
}
