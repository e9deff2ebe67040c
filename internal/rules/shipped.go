package rules

import (
	"bytes"
	"embed"
	"fmt"
	"slices"
	"strings"
)

//go:embed packs/*.yaml
var shippedFiles embed.FS

// Shipped returns the packs that come with the program, examples included.
func Shipped() ([]*Pack, error) { return readShipped(false) }

// ShippedNames lists the shipped packs, each of which lies in the file of its name.
func ShippedNames() []string {
	entries, _ := shippedFiles.ReadDir("packs") // It is embedded, so it is there.
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name(), ".yaml")
	}
	return names
}

// ShippedText returns a shipped pack as it is written.
func ShippedText(name string) ([]byte, error) {
	text, err := shippedFiles.ReadFile("packs/" + name + ".yaml")
	if err != nil {
		return nil, fmt.Errorf("no shipped pack is named %q%s", name, suggest(name, ShippedNames()))
	}
	return text, nil
}

// readShipped with lazy set costs little: it compiles no CEL, and leaves out the
// examples, which end each file.
func readShipped(lazy bool) ([]*Pack, error) {
	var packs []*Pack
	d := newDecoder("", lazy)
	for _, name := range ShippedNames() {
		text, err := ShippedText(name)
		if err != nil {
			return nil, err
		}
		if lazy {
			text, _, _ = bytes.Cut(text, []byte("\nexamples:"))
		}
		d.file = name + ".yaml"
		pack, err := d.pack(text)
		if err != nil {
			return nil, err
		}
		packs = append(packs, pack)
	}
	return packs, nil
}

// Status says whether a document is in force.
type Status struct {
	*Document
	Shipped bool
	// Off is empty, or says which pack replaces or disables this one.
	Off string
}

// selection is the documents in the order of their registration, and the rules that
// are switched on or off, as pack/name.
type selection struct {
	documents         []Status
	disabled, enabled map[string]bool
}

// List returns the shipped documents and then the user's, or the mistake that keeps
// them from working together.
func List(user ...*Pack) ([]Status, error) {
	chosen, err := choose(user)
	return chosen.documents, err
}

func choose(user []*Pack) (selection, error) {
	s := selection{disabled: map[string]bool{}, enabled: map[string]bool{}}
	shipped, err := readShipped(true)
	if err != nil {
		return s, err
	}
	for i, pack := range slices.Concat(shipped, user) {
		for _, document := range pack.Documents {
			if j := s.index(document.Name); j >= 0 && !s.documents[j].Shipped {
				return s, document.errorf("the pack at %s is named %s too; rename one", s.documents[j].Position, document.Name)
			} else if j >= 0 {
				s.documents[j].Off = "replaced by " + document.File
			}
			s.documents = append(s.documents, Status{Document: document, Shipped: i < len(shipped)})
		}
	}
	for _, status := range s.documents {
		if err := s.obey(status.Document); err != nil {
			return s, err
		}
	}
	return s, nil
}

// index finds the last document of a name, which is the one in force.
func (s *selection) index(name string) int {
	for i, status := range slices.Backward(s.documents) {
		if status.Name == name {
			return i
		}
	}
	return -1
}

func (s *selection) obey(d *Document) error {
	for _, name := range d.Disable {
		if known := s.names(false); !slices.Contains(known, name) {
			return d.errorf("disable: there is no pack or rule %q%s", name, suggest(name, known))
		}
		if s.disabled[name] = true; !strings.Contains(name, "/") {
			s.documents[s.index(name)].Off = "disabled by " + d.Name
		}
	}
	for _, name := range d.Enable {
		if known := s.names(true); !slices.Contains(known, name) {
			return d.errorf("enable: there is no optional fix %q%s", name, suggest(name, known))
		}
		s.enabled[name] = true
	}
	return nil
}

func (s *selection) names(optional bool) []string {
	var names []string
	for _, status := range s.documents {
		if !optional {
			names = append(names, status.Name)
		}
		for _, name := range status.RuleNames(optional) {
			names = append(names, status.Name+"/"+name)
		}
	}
	return names
}

// RuleNames lists the names of the optional fixes, or those of all other rules.
func (d *Document) RuleNames(optional bool) []string {
	var names, optionals []string
	for i := range d.Fixes {
		if d.Fixes[i].Optional {
			optionals = append(optionals, d.Fixes[i].Name)
		}
	}
	for i := range d.Steps {
		names = append(names, d.Steps[i].Name)
	}
	for _, subject := range d.subjects() {
		names = append(names, subject.Name)
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" || slices.Contains(optionals, name) != optional })
	slices.Sort(names)
	return slices.Compact(names)
}
