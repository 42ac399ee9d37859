package parse

import (
	"archive/zip"
	"bytes"
	"fmt"
	"html"
	"image"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"errand/host/internal/door/document"
	"errand/internal/places"
)

// PDFium is tested in e2e/runs, by a binary in which it starts ten times as fast.

// said returns a file's notes and lines with their places, or its refusal.
func said(name string, data []byte) (all string) {
	reply, err := read(data, document.Request{Name: name})
	if err != nil {
		return err.Error()
	}
	for at, line := range places.Lines(reply.Reading) {
		all += fmt.Sprintf("%s: %s\n", at, line)
	}
	return all + strings.Join(reply.Reading.Notes, "\n")
}

func zipOf(t *testing.T, name string, unpacked uint64) []byte {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	if _, err := w.CreateRaw(&zip.FileHeader{Name: name, UncompressedSize64: unpacked}); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func TestAFileIsReadOrRefusedByWhatItHolds(t *testing.T) {
	for _, c := range []struct{ name, data, want string }{
		{"a.CSV", "\ufeffMay\r\n\r\nItem;Price;Note\r\n\"desk\nlamp\";1,5\r\n", "row 1: May\nrow 3: Item\tPrice\tNote\nrow 4: desk lamp\t1,5\t\n"},
		{"a.csv", "Name,Sum\nM\xfcller,3", "row 1: Name\tSum\nrow 2: M?ller\t3\nthe file is not UTF-8"},
		{"a.csv", "Name,Sum\n\"Ada,3\nBo,4", "row 2"},
		{"notes", "\xff\xfea\x00,\x00\r\x00\n\x00\n\x00\xe9\x00", "line 1: a,\nline 2: \nline 3: é\n"},
		{"a.txt", "", "it is empty"},
		{"a.txt", "\x7fELF\x00", notReadable},
		{"a.pdf", "<html>Sign in", "it is damaged, or is not what its name says: it holds text/html"},
		{"a.xlsx", compoundFile + "\x00", "it is encrypted"},
		{"a.xlsx", "PK\x03\x04", "it is damaged or cut short"},
		{"a.docx", string(zipOf(t, "word/document.xml", 0)), notReadable},
		{"a.xlsx", string(zipOf(t, "xl/workbook.xml", maxUnpacked+1)), "it unpacks to more than the limit"},
	} {
		if got := said(c.name, []byte(c.data)); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s with %.30q gave %q, want %q", c.name, c.data, got, c.want)
		}
	}
}

// workbookOf returns a workbook with a sheet, a hidden copy of it, and a style for each of some number formats.
func workbookOf(t *testing.T, sheet string, formats ...string) []byte {
	// The library reads sheets side by side. If two of them fill encoding/xml's cache of types, the race
	// detector may report it, though that cache is a sync.Map. Reading one sheet alone fills it beforehand.
	said("a.xlsx", workbookWith(t, "", sheet, formats))
	return workbookWith(t, `<sheet name="Old" sheetId="2" r:id="b" state="hidden"/>`, sheet, formats)
}

func workbookWith(t *testing.T, second, sheet string, formats []string) []byte {
	var codes, styles string
	for i, format := range formats {
		codes += fmt.Sprintf(`<numFmt numFmtId="%d" formatCode="%s"/>`, 164+i, html.EscapeString(format))
		styles += fmt.Sprintf(`<xf numFmtId="%d"/>`, 164+i)
	}
	const (
		main      = ` xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
		relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
		link      = `<Relationship Id="%s" Type="` + relations + `/worksheet" Target="worksheets/%[1]s.xml"/>`
	)
	sheet = `<worksheet` + main + `>` + sheet + `</worksheet>`
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	err := w.AddFS(fstest.MapFS{
		"xl/workbook.xml": {Data: []byte(`<workbook` + main + ` xmlns:r="` + relations + `"><sheets>
			<sheet name="May" sheetId="1" r:id="a"/>` + second + `</sheets></workbook>`)},
		"xl/_rels/workbook.xml.rels": {Data: fmt.Appendf(nil, `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">%s%s</Relationships>`, fmt.Sprintf(link, "a"), fmt.Sprintf(link, "b"))},
		"xl/styles.xml":              {Data: []byte(`<styleSheet` + main + `><numFmts>` + codes + `</numFmts><cellXfs count="99"><xf/>` + styles + `</cellXfs></styleSheet>`)},
		"xl/worksheets/a.xml":        {Data: []byte(sheet)},
		"xl/worksheets/b.xml":        {Data: []byte(sheet)},
	})
	if err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func TestAWorkbookKeepsItsRowsAndLeavesOutWhatIsHidden(t *testing.T) {
	got := said("export", workbookOf(t, `<dimension ref="A1:B2"/><sheetData>
		<row r="2"><c t="inlineStr"><is><r><t>Or</t></r><r><t>der</t></r></is></c><c r="C2"><v>1</v></c><c><v>2</v></c></row>
		<row hidden="1"><c><v>3</v></c></row><row><c/><c><v>4</v></c></row></sheetData>`))
	want := "sheet \"May\", row 2: Order\t\t1\t2\nsheet \"May\", row 4: \t4\t\t\n" +
		"the hidden rows and columns of the sheet \"May\" are left out\na hidden sheet is left out"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestACellReadsAsItsValue(t *testing.T) {
	for _, c := range [][3]string{
		{"123456789012", "General", "123456789012"},
		{"0.30000000000000004", "General", "0.3"},
		{"-1234.5", "#,##0.00 [$€-407]", "-1234.50 €"},
		{"-5", "0.00;[Red]0.00", "-5"},
		{"3", `0 "days"`, "3 days"},
		{"0.155", "0.0%", "15.5%"},
		{"501", "00000", "00501"},
		{"46143", "dd.mm.yyyy", "2026-05-01"},
		{"46143.5", "m/d/yy h:mm", "2026-05-01 12:00:00"},
		{"1.25", "[h]:mm", "30:00:00"},
	} {
		got := said("a.xlsx", workbookOf(t, `<sheetData><row><c s="1"><v>`+c[0]+`</v></c></row></sheetData>`, c[1]))
		if !strings.HasPrefix(got, `sheet "May", row 1: `+c[2]+"\n") {
			t.Errorf("%s as %s gave %q, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestAnImageIsAScanOfOnePage(t *testing.T) {
	var data bytes.Buffer
	if err := png.Encode(&data, image.NewGray(image.Rect(0, 0, 2*longestSide, 8))); err != nil {
		t.Fatal(err)
	}
	reply, err := read(data.Bytes(), document.Request{Page: 1})
	if p := reply.Picture; err != nil || p.Width != longestSide || p.Height != 4 || len(places.Scans(reply.Reading)) != 1 {
		t.Errorf("%d×%d, %+v, %v", p.Width, p.Height, reply.Reading, err)
	}
	if _, err := read(data.Bytes(), document.Request{Page: 2}); err == nil {
		t.Error("it has a second page")
	}
}
