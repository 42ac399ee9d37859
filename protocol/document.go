package protocol

import "fmt"

// A Place is where a line stands in a document. The zero Place is in none.
type Place struct {
	// Page is that of a PDF. Scan says that it is a picture, whose words are not in the text.
	Page int  `json:"page,omitempty"`
	Scan bool `json:"scan,omitempty"`
	// Row is that of a CSV file, or of a workbook's Sheet.
	Sheet string `json:"sheet,omitempty"`
	Row   int    `json:"row,omitempty"`
	// Line is that of a plain text.
	Line int `json:"line,omitempty"`
}

// String names the place, as in "page 3".
func (p Place) String() string {
	switch {
	case p.Page > 0:
		return fmt.Sprint("page ", p.Page)
	case p.Sheet != "":
		return fmt.Sprintf("sheet %q, row %d", p.Sheet, p.Row)
	case p.Row > 0:
		return fmt.Sprint("row ", p.Row)
	case p.Line > 0:
		return fmt.Sprint("line ", p.Line)
	}
	return ""
}

// A Section is the lines of a text up to the next section. They are all on its page, or count on from its row or line.
type Section struct {
	// After is how many lines of the text come before it.
	After int `json:"after"`
	Place
}
