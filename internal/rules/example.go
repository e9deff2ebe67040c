package rules

// Example is one object, a target, and what is to become of the one on the other.
// Package ruletest runs it.
type Example struct {
	Position
	Name     string            `key:"name,required" doc:"The behaviour that the example shows."`
	Target   ExampleTarget     `key:"target" doc:"The cluster that the object is restored onto."`
	Manifest bool              `key:"manifest" doc:"The object is a plain manifest, and not from a backup."`
	Object   *Literal          `key:"object,required" doc:"The object as the backup holds it."`
	Source   []Literal         `key:"source" doc:"The other objects of the backup."`
	Values   map[string]string `key:"values" doc:"The values that the user has given, by name."`
	Want     *Literal          `key:"want" doc:"The object as it arrives. A top-level key that is left out is to stay as it was."`
	Creates  []Literal         `key:"creates" doc:"Every derived object, as it arrives."`
	Codes    []string          `key:"codes" doc:"Codes that are among those of the findings."`
	Lost     []string          `key:"lost" doc:"The path of every value that is lost."`
	Warns    []string          `key:"warns" doc:"A part of every warning."`
	Needs    []string          `key:"needs" doc:"Objects that are to be restored first, each as plural.group name."`
	Skipped  string            `key:"skipped" doc:"A part of the reason, if the object is to be skipped."`
	Refused  string            `key:"refused" doc:"A part of the reason, if the object is to fail."`
}

// ExampleTarget describes a cluster in a few words. Its schema has the fields of
// the example's object and of what it wants.
type ExampleTarget struct {
	Serves   []string            `key:"serves" doc:"What the target serves, each as group/version or group/version/Kind. The default is what the example wants."`
	Has      []Path              `key:"has" doc:"More fields that its schema has."`
	Lacks    []Path              `key:"lacks" doc:"Fields that its schema lacks."`
	Enums    map[string][]string `key:"enums" doc:"The values that it allows, by path."`
	Requires string              `key:"requires" doc:"A validation rule of its schema, in CEL. self is the object."`
}
