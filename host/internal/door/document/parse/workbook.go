package parse

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tealeg/xlsx/v3"

	"errand/host/internal/door/document"
	"errand/internal/seq"
	"errand/internal/texts"
)

// maxUnpacked is the most bytes that a workbook may unpack to.
const maxUnpacked = 256 << 20

// workbook reads the sheets that a spreadsheet shows, with the values that were saved. No formula is run.
func (o *output) workbook(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return document.Refusef("it is damaged or cut short")
	}
	if !slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == "xl/workbook.xml" }) {
		return document.Refusef(notReadable)
	}
	var unpacked uint64
	for _, f := range archive.File {
		if unpacked += min(f.UncompressedSize64, maxUnpacked+1); unpacked > maxUnpacked {
			return document.Refusef("it unpacks to more than the limit of %d MiB", maxUnpacked>>20)
		}
	}
	if data, err = mended(archive); err != nil {
		return document.Refusef("it is damaged: %v", err)
	}
	book, err := xlsx.OpenBinary(data)
	if err != nil {
		return document.Refusef("it is damaged: %s", texts.Clip(err.Error(), 200))
	}
	for _, sheet := range book.Sheets {
		if sheet.Hidden {
			o.note("a hidden sheet is left out")
		} else if err := o.sheet(sheet); err != nil {
			return document.Refusef("its sheet %q is damaged: %v", sheet.Name, err)
		}
	}
	o.Reading.Notes = slices.Compact(o.Reading.Notes)
	return nil
}

func (o *output) sheet(sheet *xlsx.Sheet) error {
	t, hidden := table{output: o, sheet: sheet.Name}, false
	err := sheet.ForEachRow(func(row *xlsx.Row) error {
		var cells []string
		err := row.ForEachCell(func(c *xlsx.Cell) error {
			text := shown(c, sheet.File.Date1904)
			if !c.Hidden {
				cells = append(cells, text)
			}
			hidden = hidden || c.Hidden && text != ""
			return nil
		})
		t.add(row.GetCoordinate()+1, cells)
		return err
	}, xlsx.SkipEmptyRows)
	if hidden {
		o.note("the hidden rows and columns of the sheet %q are left out", sheet.Name)
	}
	return err
}

// decoration matches what a number format only prints or colours.
var decoration = texts.Pattern(`"[^"]*"|[\\_*].|\[[^\]hms][^\]]*\]|general`)

// shown returns a cell's text. A date is written year first, whatever its format, and a number keeps its sign and all its digits.
func shown(c *xlsx.Cell, from1904 bool) string {
	if len(c.RichText) > 0 {
		return strings.Join(seq.Map(c.RichText, func(run xlsx.RichTextRun) string { return run.Text }), "")
	}
	formatted, errFormat := c.FormattedValue()
	n, err := c.Float()
	format := decoration().ReplaceAllString(strings.ToLower(c.NumFmt), "")
	switch isNumber := err == nil && c.Type() == xlsx.CellTypeNumeric; {
	case !isNumber:
		return cmp.Or(formatted, c.Value)
	case strings.ContainsAny(format, "dy"):
		return strings.TrimSuffix(xlsx.TimeFromExcelTime(n, from1904).Round(time.Second).Format(time.DateTime), " 00:00:00")
	case strings.ContainsAny(format, "hs"):
		d := time.Duration(n * 24 * float64(time.Hour)).Round(time.Second)
		return fmt.Sprintf("%d:%02d:%02d", d/time.Hour, d/time.Minute%60, d/time.Second%60)
	case len(format) > 1 && strings.Trim(format, "0") == "":
		return fmt.Sprintf("%0*.0f", len(format), n) // as a postcode is
	case errFormat != nil, !strings.ContainsAny(format, "0#"), !texts.Numeric(formatted), n < 0 && !strings.ContainsAny(formatted, "-("):
		n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'g', 15, 64), 64) // a spreadsheet's precision
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	return formatted
}
