package object

// Loss is a value that the user set and that does not arrive. A reason never quotes
// a Secret's values.
type Loss struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
	// Critical marks a loss that would let traffic or privileges through.
	Critical bool `json:"critical"`
	// Accepted marks a loss that the user's accept list covers.
	Accepted bool `json:"accepted,omitempty"`
}

// Change is a value that was dropped harmlessly, replaced or filled in.
type Change struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Notes is what there is to tell about one object.
type Notes struct {
	Lost    []Loss   `json:"lost,omitempty"`
	Changed []Change `json:"changed,omitempty"`
	// Warnings are worth a look, and leave the object as it is.
	Warnings []string `json:"warnings,omitempty"`
}

// Lose records a loss.
func (n *Notes) Lose(path, reason string) {
	n.Lost = append(n.Lost, Loss{Path: path, Reason: reason})
}

// LoseCritical records a loss that would let traffic or privileges through.
func (n *Notes) LoseCritical(path, reason string) {
	n.Lost = append(n.Lost, Loss{Path: path, Reason: reason, Critical: true})
}

// Change records a value that was dropped harmlessly, replaced or filled in.
func (n *Notes) Change(path, reason string) {
	n.Changed = append(n.Changed, Change{Path: path, Reason: reason})
}

// Warn records something that the user should look at.
func (n *Notes) Warn(text string) { n.Warnings = append(n.Warnings, text) }

// Add appends the other's notes.
func (n *Notes) Add(other Notes) {
	n.Lost = append(n.Lost, other.Lost...)
	n.Changed = append(n.Changed, other.Changed...)
	n.Warnings = append(n.Warnings, other.Warnings...)
}
