package parse

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"errand/host/internal/door/document"
	"errand/internal/csvfile"
	"errand/protocol"
)

const notReadable = "it is not a PDF, an XLSX workbook, an image or text"

func (o *output) text(data []byte, isCSV bool) error {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data) // it replaces what it cannot decode
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(decoded))
	if strings.Contains(text, "\x00") {
		return document.Refusef(notReadable)
	}
	if strings.Contains(text, string(utf8.RuneError)) {
		text = strings.ReplaceAll(text, string(utf8.RuneError), "?")
		o.note("the file is not UTF-8, so some of its letters are shown as ?")
	}
	if !isCSV {
		n := 0
		for line := range strings.Lines(text) {
			n++
			o.lines.Add(protocol.Place{Line: n}, strings.TrimSuffix(line, "\n"))
		}
		return nil
	}
	rows, err := csvfile.Read([]byte(text))
	if err != nil {
		return document.Refusef("%v", err)
	}
	t := table{output: o}
	for _, row := range rows {
		t.add(row.Number, row.Cells)
	}
	return nil
}

// A table writes rows as a page's tables are read: a row to a line, with tabs between its cells.
type table struct {
	*output
	sheet string
	// width is that of the widest row so far, up to which a later row has empty cells.
	width int
}

func (t *table) add(number int, cells []string) {
	filled, end := 0, 0
	for i, cell := range cells {
		if cells[i] = strings.Join(strings.Fields(cell), " "); cells[i] != "" {
			filled, end = filled+1, i+1
		}
	}
	if filled == 0 || t.full() {
		return
	}
	t.width = max(t.width, end)
	t.lines.Add(protocol.Place{Sheet: t.sheet, Row: number}, strings.Join(cells[:end], "\t")+strings.Repeat("\t", t.width-end))
}
