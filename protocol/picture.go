package protocol

// A Shot says what a picture should show. The zero Shot is the viewport of the
// current tab.
type Shot struct {
	Tab TabID `json:"tab,omitempty"`
	// Marks are outlined and labelled with their refs, where they are in view.
	Marks []Ref `json:"marks,omitempty"`
	// Crop cuts the picture to one control, scrolled into view.
	Crop Ref `json:"crop,omitempty"`
	// Margin is how many CSS pixels to keep beside Crop. Half as many are kept above and below.
	Margin int `json:"margin,omitempty"`
	// Full shows the page from top to bottom, with no marks and no crop.
	Full bool `json:"full,omitempty"`
	// Page asks instead for a page of a document, from 1: of File, or else of the PDF that the tab shows.
	Page int    `json:"page,omitempty"`
	File string `json:"file,omitempty"`
}

// A Picture is a JPEG image of a page, with passwords and secrets painted over.
type Picture struct {
	JPEG   []byte `json:"jpeg"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	// Cut says that the page goes on below a full picture.
	Cut bool `json:"cut,omitempty"`
	// Part is set for a Crop without a margin that shows other than the control's own box, as when not all of it fits in view.
	Part *Part `json:"part,omitempty"`
}

// A Part is a rectangle in a control, from its top left corner to its bottom right.
type Part struct {
	From Spot `json:"from"`
	To   Spot `json:"to"`
}

// Spot turns a point in the part into a point in the whole control. A nil Part is the whole.
func (p *Part) Spot(at Spot) Spot {
	if p == nil {
		return at
	}
	return Spot{X: p.From.X + at.X*(p.To.X-p.From.X), Y: p.From.Y + at.Y*(p.To.Y-p.From.Y)}
}
