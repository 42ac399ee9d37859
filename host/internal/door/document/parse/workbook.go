package parse

import (
	"archive/zip"
	"bytes"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"errand/host/internal/door/document"
)

// maxUnpacked is the most bytes that a workbook may unpack to.
const maxUnpacked = 256 << 20

// workbook reads the sheets that a spreadsheet shows, with each cell as it is formatted. No formula is run.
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
	// With both limits the same, nothing is unpacked to the disk. The pattern is for dates that follow the reader's locale.
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{
		UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked, ShortDatePattern: "yyyy-mm-dd",
	})
	if err != nil {
		return document.Refusef("it is damaged: %v", err)
	}
	signNegatives(book)
	for _, name := range book.GetSheetList() {
		if shown, _ := book.GetSheetVisible(name); !shown { // the name is the workbook's own
			o.note("a hidden sheet is left out")
		} else if err := o.sheet(book, name); err != nil {
			return document.Refusef("its sheet %q is damaged: %v", name, err)
		}
	}
	o.Reading.Notes = slices.Compact(o.Reading.Notes)
	return nil
}

// signNegatives gives a minus to the formats that mark a negative number only by its colour.
func signNegatives(book *excelize.File) {
	if book.Styles == nil || book.Styles.NumFmts == nil {
		return
	}
	for _, format := range book.Styles.NumFmts.NumFmt {
		if _, negative, _ := strings.Cut(format.FormatCode, ";[Red]"); !strings.ContainsAny(negative, "-(") {
			format.FormatCode = strings.Replace(format.FormatCode, ";[Red]", ";-", 1)
		}
	}
}

func (o *output) sheet(book *excelize.File, name string) error {
	rows, err := book.Rows(name)
	if err != nil {
		return err
	}
	t, hidden := table{output: o, sheet: name}, 0
	for number := 1; rows.Next() && !o.full(); number++ {
		isHidden := rows.GetRowOpts().Hidden
		cells, err := rows.Columns()
		if err != nil {
			return err
		}
		if !isHidden {
			t.add(number, cells)
		} else if len(cells) > 0 {
			hidden++
		}
	}
	if hidden > 0 {
		o.note("the hidden rows of the sheet %q are left out: %d", name, hidden)
	}
	return rows.Close()
}
