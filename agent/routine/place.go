package routine

// A Place says where on a page a value stands that the person wants. It is
// a cell of a row, or a part of a line, or the line under another.
type Place struct {
	// Row is what another cell of its row says, and Column counts from 1.
	Row    string `json:"row,omitempty"`
	Column int    `json:"column,omitempty"`
	// Before is its line up to it, and After how the line goes on.
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
	// Under is the line above it.
	Under string `json:"under,omitempty"`
}

func (p *Place) rewrite(text func(string) string) *Place {
	if p == nil {
		return nil
	}
	return &Place{Row: text(p.Row), Column: p.Column, Before: text(p.Before), After: p.After, Under: text(p.Under)}
}
