package parse

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"errand/internal/seq"
)

// A PDF holds characters at points, in any order. This file makes lines and table rows of them.

const (
	// cellGap is the least gap between two cells, in heights of their text.
	cellGap = 0.8
	// proseLength is the fewest characters in a line of a column of prose.
	proseLength = 30
)

// A box is a rectangle on a page, whose y grows upwards.
type box struct{ left, bottom, right, top float64 }

func (b box) width() float64  { return b.right - b.left }
func (b box) height() float64 { return b.top - b.bottom }
func (b box) middle() float64 { return (b.top + b.bottom) / 2 }

// gap is the horizontal distance between two boxes. It is negative by as much as they overlap.
func (b box) gap(o box) float64 { return max(b.left, o.left) - min(b.right, o.right) }

func (b box) meets(o box) bool { return b.gap(o) <= 0 && b.bottom <= o.top && o.bottom <= b.top }

// level reports whether two boxes stand on one line.
func (b box) level(o box) bool {
	return min(b.top, o.top)-max(b.bottom, o.bottom) > min(b.height(), o.height())/2
}

func (b box) union(o box) box {
	return box{min(b.left, o.left), min(b.bottom, o.bottom), max(b.right, o.right), max(b.top, o.top)}
}

// A glyph is a character, with its box turned so that it reads upright.
type glyph struct {
	box
	char rune
	// turns counts the quarter turns of its text, and spaced says that a space comes before it.
	turns  int
	spaced bool
}

// newGlyph takes a character whose text is turned clockwise by so many degrees.
func newGlyph(char rune, b box, degrees int, spaced bool) glyph {
	turns := (degrees + 45) / 90 % 4
	for range turns {
		b = box{left: -b.top, bottom: b.left, right: -b.bottom, top: b.right}
	}
	if unicode.IsControl(char) {
		char = '-' // PDFium's mark for a hyphen at the end of a line
	}
	return glyph{box: b, char: char, turns: turns, spaced: spaced}
}

// A cell is characters that follow one another, on the page and in the file.
type cell struct {
	box
	text         []rune
	turns, order int
}

func (c cell) adjoins(b box) bool { return c.gap(b) < cellGap*min(c.height(), b.height()) }

func (c cell) String() string { return string(c.text) }

// layOut returns a page's lines from top to bottom, with tabs between the cells of a row.
func layOut(glyphs []glyph) (lines []string) {
	cells := cellsOf(glyphs)
	rows := rowsOf(cells)
	if isProseInColumns(rows, len(glyphs)) {
		return seq.Map(cells, cell.String)
	}
	var columns []cell
	for _, row := range rows {
		if texts, fits := underColumns(row, columns); fits {
			lines = append(lines, strings.Join(texts, "\t"))
		} else if parts := splitAtLabels(row); len(parts) > 1 {
			lines = append(lines, parts...)
		} else if lines = append(lines, parts[0]); len(row) >= 3 {
			columns = row
		}
	}
	return lines
}

func cellsOf(glyphs []glyph) (cells []cell) {
	for _, g := range glyphs {
		last := len(cells) - 1
		if last < 0 || cells[last].turns != g.turns || !cells[last].level(g.box) || !cells[last].adjoins(g.box) {
			cells = append(cells, cell{box: g.box, text: []rune{g.char}, turns: g.turns, order: len(cells)})
			continue
		}
		c := &cells[last]
		switch end := &c.text[len(c.text)-1]; {
		case g.spaced:
			c.text = append(c.text, ' ', g.char)
		case utf16.IsSurrogate(*end):
			*end = utf16.DecodeRune(*end, g.char)
		default:
			c.text = append(c.text, g.char)
		}
		c.box = c.union(g.box)
	}
	return cells
}

// rowsOf puts the cells that are level into rows, each from left to right. Text that is turned comes after the rest.
func rowsOf(cells []cell) (rows [][]cell) {
	fromTop := func(a, b cell) int { return cmp.Or(a.turns-b.turns, cmp.Compare(b.middle(), a.middle())) }
	var lowest cell // of the last row, so that a tall heading beside two lines does not join them
	for _, c := range slices.SortedStableFunc(slices.Values(cells), fromTop) {
		if len(rows) == 0 || c.turns != lowest.turns || !c.level(lowest.box) {
			rows, lowest = append(rows, nil), c
		} else if c.height() < lowest.height() {
			lowest = c
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], c)
	}
	for _, row := range rows {
		slices.SortStableFunc(row, func(a, b cell) int { return cmp.Compare(a.left, b.left) })
	}
	return rows
}

// isProseInColumns reports whether most of a page's characters are in long lines that stand side by side,
// and far apart in the file. The file's order is then the one to read in.
func isProseInColumns(rows [][]cell, characters int) bool {
	prose := 0
	for _, row := range rows {
		short := slices.ContainsFunc(row, func(c cell) bool { return len(c.text) < proseLength })
		if len(row) > 1 && !short && row[1].order-row[0].order > 3 {
			for _, c := range row {
				prose += len(c.text)
			}
		}
	}
	return 2*prose > characters
}

// underColumns returns a row's texts under the columns of the table above it, with empty ones between: a credit must not pass for a debit.
// It does not fit if it fills few of them, as a total does. The columns grow to hold a row that fits.
func underColumns(row, columns []cell) (texts []string, fits bool) {
	if len(row) > len(columns) || 2*len(row) <= len(columns) {
		return nil, false
	}
	var under []int
	for _, c := range row {
		nearest := 0
		for i, column := range columns {
			if column.gap(c.box) < columns[nearest].gap(c.box) {
				nearest = i
			}
		}
		if len(row) == len(columns) {
			nearest = len(under)
		} else if columns[nearest].gap(c.box) > 2*c.height() || len(under) > 0 && nearest <= under[len(under)-1] {
			return nil, false
		}
		under = append(under, nearest)
	}
	if len(row) == 2 && under[0] > 0 {
		return nil, false
	}
	texts = make([]string, len(columns))
	for i, c := range row {
		if texts[under[i]] = c.String(); columns[under[i]].gap(c.box) < 0 {
			columns[under[i]].box = columns[under[i]].union(c.box)
		}
	}
	return texts, true
}

// splitAtLabels returns a row that is in no table as lines. A label with a colon begins one, as "Due:" does beside an address.
func splitAtLabels(row []cell) (lines []string) {
	for i, c := range row {
		if text := c.String(); i == 0 || strings.Contains(text+" ", ": ") {
			lines = append(lines, text)
		} else {
			lines[len(lines)-1] += "\t" + text
		}
	}
	return lines
}
