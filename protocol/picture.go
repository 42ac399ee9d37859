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
}

// A Picture is a JPEG image of a page, with passwords and secrets painted over.
type Picture struct {
	JPEG   []byte `json:"jpeg"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}
