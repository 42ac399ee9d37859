package render

import (
	"fmt"
	"strconv"

	"errand/internal/places"
	"errand/protocol"
)

// source says what a reading is of.
func source(r protocol.Reading) string {
	if r.File != "" {
		return "file " + Line(r.File, maxDetail)
	}
	return location(r.Tab, r.Title, r.URL)
}

// placedText is pageText with the places of a document's lines: a heading for each page and sheet, and a number for each row.
func placedText(r protocol.Reading) (lines []string) {
	if len(r.Sections) == 0 {
		return pageText(r.Text)
	}
	var last protocol.Place
	for at, line := range places.Lines(r) {
		switch {
		case at.Page == last.Page && at.Sheet == last.Sheet:
		case at.Scan:
			lines = append(lines, fmt.Sprintf("page %d, a scan (a screenshot of that page shows it):", at.Page))
		case at.Page > 0:
			lines = append(lines, fmt.Sprintf("page %d:", at.Page))
		case at.Sheet != "":
			lines = append(lines, "sheet "+Quote(at.Sheet, maxName)+":")
		default:
			lines = append(lines, "after the PDF:")
		}
		for _, marked := range pageText(line) {
			if number := max(at.Row, at.Line); number > 0 {
				marked = textMark + strconv.Itoa(number) + ": " + marked[len(textMark):]
			}
			lines = append(lines, marked)
		}
		last = at
	}
	return lines
}

// Source says where a piece of evidence is from.
func Source(e protocol.Evidence) string {
	if e.Place == "" {
		return Line(e.URL, maxURL)
	}
	return Line(e.Place, maxName) + " of " + Line(e.URL, maxURL)
}
