package choice

import (
	"strings"

	"errand/protocol"
)

const (
	// ShownValue is how many characters of a field's value a chooser sees without reading the field.
	ShownValue = 80
	// partLength is the most bytes in one part of a long text.
	partLength = 6000
)

// An Excerpt is one part of the whole text of a page or a control.
type Excerpt struct {
	// Of is the control, or empty for the page.
	Of protocol.Ref
	// Part counts from 1. Part 0 is for a chooser that is code, and takes the text in whole.
	Part, Parts int
	Text        string
	// Truncated says that even the last part is not the end.
	Truncated bool
	// Picked says that it is no part, but the lines of a long text that bear on the task.
	Picked bool
}

// PickedExcerpt returns the lines of a control's long text that share rare words with the task, and its first and last.
func PickedExcerpt(of protocol.Ref, text, task string, room int) Excerpt {
	const ends, atAnEnd = 3, 0.2
	lines := strings.Split(text, "\n")
	scores := Bearing(lines, task)
	for i := range lines {
		if i < ends || i >= len(lines)-ends {
			scores[i] += atAnEnd
		}
	}
	return Excerpt{Of: of, Text: strings.Join(Best(lines, scores, min(max(room, partLength/6), partLength/2)), "\n"), Picked: true}
}

// NewExcerpt returns a part of a text, which is cut between lines where it can be.
func NewExcerpt(of protocol.Ref, text string, truncated bool, part int) Excerpt {
	p := Excerpt{Of: of, Part: part, Truncated: truncated}
	for p.Parts == 0 || text != "" {
		head := text
		if len(text) > partLength {
			head = strings.ToValidUTF8(text[:partLength], "")
			if end := strings.LastIndexByte(head, '\n'); end > partLength/2 {
				head = head[:end+1]
			}
		}
		if p.Parts++; p.Parts == max(part, 1) {
			p.Text = head
		}
		text = text[max(len(head), min(1, len(text))):]
	}
	return p
}
