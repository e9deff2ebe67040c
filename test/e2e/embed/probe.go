package main

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/velero-skew/velero-skew/internal/object"
	"github.com/velero-skew/velero-skew/internal/validation"
)

// nonsense is a valid name and valid base64, and in no enum.
const nonsense = "abcd"

// spot is one node of a valid object.
type spot struct {
	// sent is the object, and stored is what the server made of it.
	sent, stored object.Map
	path         object.Path
	field        *validation.Field
	// in is the kind or anchor, which starts at path[from:].
	in   string
	from int
}

func (s spot) claim(is validation.Behaviour) claim {
	return claim{is: is, in: s.in, path: s.path[s.from:].Shape()}
}

func (s spot) member(key string) spot {
	s.path, s.field = s.path.Key(key), s.field.Fields[key]
	return s
}

// with returns the object with another value in this spot, which is an object's member.
func (s spot) with(value any) object.Map {
	obj := object.Copy(s.sent)
	parent, _ := s.path[:len(s.path)-1].Lookup(obj)
	parent.(object.Map)[s.path[len(s.path)-1].Key] = value
	return obj
}

// explore changes one thing at a time in a valid object. A server drops gated fields
// before it validates, so a refusal shows a field to be kept as well as its return does.
func (p *prober) explore(s spot) {
	value, _ := s.path.Lookup(s.sent)
	switch s.field.Type {
	case validation.List:
		items, _ := value.([]any)
		for i := range items {
			item := s
			item.path, item.field = s.path.Index(i), s.field.Items
			p.explore(item)
		}
	case validation.Object:
		if s.field.Anchor == validation.PodSpecAnchor && s.in != "PodTemplate" {
			p.tryValidation(s)
			return
		}
		if s.field.Anchor != "" {
			s.in, s.from = s.field.Anchor, len(s.path)
		}
		if s.in == validation.JSONSchemaAnchor && slices.ContainsFunc(s.path[:s.from-1], func(k object.Segment) bool { return k.Key == "openAPIV3Schema" }) {
			return
		}
		delete(p.Unexplored, s.in+" "+strings.TrimSuffix(s.path[s.from:].Shape(), "[]"))
		p.explored[s.in+" "+strings.TrimSuffix(s.path[s.from:].Shape(), "[]")] = true
		for _, key := range slices.Sorted(maps.Keys(s.field.Fields)) {
			if key != "metadata" && key != "status" && (len(s.path) > 0 || key != "apiVersion" && key != "kind") {
				p.exploreMember(s, key)
			}
		}
	default:
	}
}

func (p *prober) exploreMember(parent spot, key string) {
	s := parent.member(key)
	_, present := s.path.Lookup(s.sent)
	if present && slices.Contains(parent.field.Required, key) {
		_, refusal := p.create(s.with(nil))
		p.vote(s.claim(validation.Needed), strings.Contains(strings.ToLower(refusal), strings.ToLower(key)))
	}
	p.tryEnum(s)
	if present {
		if p.kept(s) {
			p.tryOtherText(s)
			p.explore(s)
		}
		return
	}
	gated := s.claim(validation.Gated)
	if dropped, tried := p.Holds[gated.key()]; tried && !dropped {
		return
	}
	current, _ := s.path.Lookup(s.stored)
	sent := s.with(sample(s.field, current))
	stored, refusal := p.create(sent)
	if refusal != "" {
		p.vote(gated, false)
		if !holdsObject(s.field) {
			return
		}
		sent = alone(parent, key, sent)
		if stored, refusal = p.create(sent); refusal != "" {
			if name := s.in + " " + gated.path; !p.explored[name] {
				p.Unexplored[name] = refusal
			}
			return
		}
	}
	if s.sent, s.stored = sent, stored; p.kept(s) {
		p.noteDefaults(s)
		p.explore(s)
	}
}

// kept reports whether the server stored what was sent in a spot.
func (p *prober) kept(s spot) bool {
	sent, _ := s.path.Lookup(s.sent)
	stored, ok := s.path.Lookup(s.stored)
	switch sent.(type) {
	case object.Map, []any:
		ok = ok && stored != nil
	default:
		ok = ok && reflect.DeepEqual(sent, stored)
	}
	gated := s.claim(validation.Gated)
	p.vote(gated, !ok)
	if !ok && stored != nil {
		p.Values[gated.key()] = encode(stored)
	}
	return ok
}

// tryOtherText finds the gates that spare a seed's text, and drop any other.
func (p *prober) tryOtherText(s spot) {
	if s.field.Type != validation.String {
		return
	}
	stored, refusal := p.create(s.with(nonsense))
	if _, kept := s.path.Lookup(stored); refusal == "" && !kept {
		spared, _ := s.path.Lookup(s.sent)
		p.spared[s.claim(validation.Gated).key()] = encode(spared)
	}
}

func (p *prober) tryEnum(s spot) {
	c, field, value := s.claim(validation.EnumEnforced), s.field, any(nonsense)
	if field.Type == validation.List {
		c.path, field, value = c.path+"[]", field.Items, []any{nonsense}
	}
	if _, tried := p.Holds[c.key()]; len(field.Enum) > 0 && (!tried || s.in != validation.PodSpecAnchor) {
		_, refusal := p.create(s.with(value))
		p.vote(c, strings.Contains(refusal, nonsense))
	}
}

// tryValidation finds the kinds whose pod template the server does not validate.
func (p *prober) tryValidation(s spot) {
	_, refusal := p.create(s.member("dnsPolicy").with(nonsense))
	p.vote(s.claim(validation.Unvalidated), refusal == "")
}

// noteDefaults records what the server added at or below a spot.
func (p *prober) noteDefaults(s spot) {
	if s.field == nil {
		return
	}
	if s.field.Anchor == validation.PodSpecAnchor && s.in != "Pod" {
		if s.in != "PodTemplate" {
			return
		}
		s.in, s.from = s.field.Anchor, len(s.path)
	}
	_, wasSent := s.path.Lookup(s.sent)
	stored, _ := s.path.Lookup(s.stored)
	members, isObject := stored.(object.Map)
	items, _ := stored.([]any)
	switch {
	case isObject:
		for key := range members {
			if key != "metadata" && key != "status" {
				p.noteDefaults(s.member(key))
			}
		}
	case wasSent:
		for i := range items {
			item := s
			item.path, item.field = s.path.Index(i), s.field.Items
			p.noteDefaults(item)
		}
	case !object.Empty(stored):
		c := s.claim(validation.Defaulted)
		c.value = encode(stored)
		p.vote(c, true)
	}
}

// alone removes a member's optional siblings, for the objects that are unions.
func alone(parent spot, key string, obj object.Map) object.Map {
	obj = object.Copy(obj)
	value, _ := parent.path.Lookup(obj)
	maps.DeleteFunc(value.(object.Map), func(sibling string, _ any) bool {
		field := parent.field.Fields[sibling]
		return sibling != key && sibling != "metadata" && field != nil && field.Type == validation.Object && !slices.Contains(parent.field.Required, sibling)
	})
	return obj
}

func holdsObject(f *validation.Field) bool {
	return f.Type == validation.Object || f.Type == validation.List && f.Items.Type == validation.Object
}

// sample returns a small value for a field, other than the one that it has.
func sample(f *validation.Field, current any) any {
	switch f.Type {
	case validation.Object:
		obj := object.Map{}
		for _, key := range f.Required {
			obj[key] = sample(f.Fields[key], nil)
		}
		return obj
	case validation.Map:
		return object.Map{nonsense: sample(f.Items, nil)}
	case validation.List:
		return []any{sample(f.Items, nil)}
	case validation.Boolean:
		return current != true
	case validation.Int32, validation.Int64, validation.Number, validation.IntOrString:
		n, _ := current.(int64)
		return n + 1
	case validation.Quantity:
		return "1"
	case validation.Any:
		return object.Map{}
	default:
		// The last value is seldom the default, which a gate would let through.
		for _, value := range slices.Backward(f.Enum) {
			if value != current && value != "" {
				return value
			}
		}
		return nonsense
	}
}

func encode(value any) string {
	data, _ := object.Encode(value) // It was decoded from JSON.
	return string(data)
}
