package parse

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"strconv"

	"github.com/tealeg/xlsx/v3"

	"errand/internal/texts"
)

// The library trusts a sheet's stated size, and drops the rows past it. It also needs the addresses of
// rows and cells, which the format lets a file leave out. Sites' exporters get both wrong.

var (
	statedSize = texts.Pattern(`<(?:\w+:)?dimension\b[^>]*/>`)
	rowOrCell  = texts.Pattern(`^<(?:\w+:)?(row|c)(?:[\s/][^>]*)?>`)
	address    = texts.Pattern(`\sr\s*=\s*["']([A-Z]*)(\d+)["']`)
)

// mended returns a workbook whose sheets state no size, and have every address.
func mended(archive *zip.Reader) ([]byte, error) {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, f := range archive.File {
		if err := mendPart(w, archive, f); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return out.Bytes(), err
}

func mendPart(w *zip.Writer, archive *zip.Reader, f *zip.File) error {
	if isSheet, _ := path.Match("xl/worksheets/*.xml", f.Name); !isSheet { // the pattern is well formed
		return w.Copy(f)
	}
	sheet, err := fs.ReadFile(archive, f.Name)
	if err != nil {
		return err
	}
	part, err := w.CreateHeader(&zip.FileHeader{Name: f.Name, Method: zip.Store})
	if err == nil {
		_, err = part.Write(withAddresses(statedSize().ReplaceAll(sheet, nil)))
	}
	return err
}

// withAddresses gives each row and cell that has no address the one after the last.
func withAddresses(sheet []byte) []byte {
	out := make([]byte, 0, len(sheet))
	row, column := 0, 0
	for piece := range bytes.SplitAfterSeq(sheet, []byte(">")) {
		start := max(bytes.LastIndexByte(piece, '<'), 0)
		tag := rowOrCell().FindSubmatchIndex(piece[start:])
		if tag == nil {
			out = append(out, piece...)
			continue
		}
		name, nameEnd := string(piece[start+tag[2]:start+tag[3]]), start+tag[3]
		given, missing := address().FindSubmatch(piece[nameEnd:]), ""
		switch {
		case name == "row" && given != nil:
			row, _ = strconv.Atoi(string(given[2])) // the library refuses a number that is too long
			column = 0
		case name == "row":
			row, column = row+1, 0
			missing = fmt.Sprintf(` r="%d"`, row)
		case given != nil:
			column = xlsx.ColLettersToIndex(string(given[1])) + 1
		default:
			missing = fmt.Sprintf(` r="%s%d"`, xlsx.ColIndexToLetters(column), row)
			column++
		}
		out = append(append(append(out, piece[:nameEnd]...), missing...), piece[nameEnd:]...)
	}
	return out
}
