// Package csvfile reads and writes rows as spreadsheets save and open them.
package csvfile

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"errand/internal/seq"
)

// A Row is a record that has something in it. Its cells are trimmed, and may be fewer or more than another row's.
type Row struct {
	// Number is the one that a spreadsheet shows beside it.
	Number int
	Cells  []string
}

// separators are in the order that settles a tie: a comma is the likeliest to be part of a text.
const separators = "\t;,|"

// Read returns a file's rows, cut at the separator that gives most of them the same number of cells.
func Read(data []byte) ([]Row, error) { return ReadBy(data, evenness) }

// ReadBy returns a file's rows, cut at the separator whose rows score highest. If none scores, that is the comma.
// The file is UTF-8, or UTF-16 with a byte order mark. An error names the row.
func ReadBy(data []byte, score func([]Row) int) ([]Row, error) {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data) // what it cannot read becomes U+FFFD
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(decoded))
	if i := strings.IndexAny(text, "\x00\ufffd"); i >= 0 {
		return nil, fmt.Errorf("line %d has a character that cannot be read: save the file as “CSV UTF-8”", 1+strings.Count(text[:i], "\n"))
	}
	// Excel takes a first line such as "sep=;" for an instruction.
	first, rest, _ := strings.Cut(text, "\n")
	if named, found := strings.CutPrefix(strings.ToLower(strings.Trim(first, `" `)), "sep="); found && len(named) == 1 {
		return split(rest, rune(named[0]))
	}
	best, top := ',', 0
	for _, separator := range separators {
		if !strings.ContainsRune(text, separator) {
			continue
		}
		// Rows before a broken quote still count, so that the error is not hidden by a worse separator.
		rows, _ := split(text, separator)
		if n := score(rows); n > top {
			best, top = separator, n
		}
	}
	return split(text, best)
}

// evenness counts the rows that have the commonest number of cells, of those with several.
func evenness(rows []Row) (most int) {
	widths := map[int]int{}
	for _, row := range rows {
		if n := len(row.Cells); n > 1 {
			widths[n]++
			most = max(most, widths[n])
		}
	}
	return most
}

// split returns the rows up to the end, or up to an error.
func split(text string, separator rune) (rows []Row, _ error) {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = separator, -1, separator != '\t'
	// A line break inside a cell begins no new row.
	for breaks := 0; ; {
		cells, err := r.Read()
		if bad, ok := errors.AsType[*csv.ParseError](err); ok {
			return rows, fmt.Errorf(`row %d has a stray or unclosed quotation mark: a cell with one in it is written as "5"" disk"`, bad.StartLine-breaks)
		}
		if err == io.EOF {
			return rows, nil
		} else if err != nil {
			return rows, err
		}
		line, _ := r.FieldPos(0)
		row := Row{Number: line - breaks, Cells: seq.Map(cells, strings.TrimSpace)}
		breaks += strings.Count(strings.Join(cells, ""), "\n")
		if cmp.Or(row.Cells...) != "" {
			rows = append(rows, row)
		}
	}
}

// Write returns rows as a file that a spreadsheet opens as UTF-8, and in which no cell is a formula.
func Write(rows [][]string) []byte {
	var file strings.Builder
	file.WriteString("\ufeff")
	for _, row := range rows {
		file.WriteString(strings.Join(seq.Map(row, quoted), ",") + "\r\n")
	}
	return []byte(file.String())
}

// Tabbed returns rows as a spreadsheet takes them from the clipboard, with no cell a formula. Not every
// one honours quotes there, so a tab or a line break in a cell becomes a space.
func Tabbed(rows [][]string) string {
	flat := func(cell string) string {
		cell = strings.Join(strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune("\t\r\n", r) }), " ")
		if isFormula(strings.TrimLeft(cell, `" `)) {
			return "'" + cell
		}
		if strings.HasPrefix(cell, `"`) {
			return quoted(cell)
		}
		return cell
	}
	return strings.Join(seq.Map(rows, func(row []string) string { return strings.Join(seq.Map(row, flat), "\t") }), "\n")
}

// quoted also quotes a cell for the separators that a spreadsheet in another country would cut it at, which package csv does not.
func quoted(cell string) string {
	if isFormula(cell) {
		cell = "'" + cell
	}
	if strings.ContainsAny(cell, separators+"\"\r\n") {
		return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
	}
	return cell
}

// isFormula reports whether a spreadsheet might work a cell out. A negative number is only a number.
func isFormula(cell string) bool {
	text := []rune(strings.TrimSpace(cell))
	negative := len(text) > 1 && text[0] == '-' && strings.Trim(string(text[1:]), "0123456789.,") == ""
	return len(text) > 0 && slices.Contains([]rune("=+-@＝＋－＠"), text[0]) && !negative
}
