package runs

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

// scanned stands for a page that has a drawing and no text.
const scanned = "(scanned)"

// pdfOf returns a PDF with these pages. Each cell of a line is drawn by itself, the last first, in columns 120 points apart.
func pdfOf(pages ...string) string {
	var objects, kids string
	for i, page := range pages {
		drawn := "0 0 1 rg 0 0 600 800 re f"
		if page != scanned {
			drawn = ""
			for y, line := range strings.Split(page, "\n") {
				for x, cell := range strings.Split(line, "\t") {
					drawn = fmt.Sprintf("BT /F 10 Tf %d %d Td (%s) Tj ET\n", 40+120*x, 760-15*y, cell) + drawn
				}
			}
		}
		n := 3 + 2*i
		kids += fmt.Sprintf("%d 0 R ", n)
		objects += fmt.Sprintf("%d 0 obj<</Type/Page/Parent 2 0 R/Contents %d 0 R>>endobj\n%[2]d 0 obj<</Length %d>>stream\n%s\nendstream endobj\n", n, n+1, len(drawn), drawn)
	}
	return fmt.Sprintf("%%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[%s]/Count %d/MediaBox[0 0 600 800]"+
		"/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n%strailer<</Root 1 0 R>>\n", kids, len(pages), objects)
}

var compiled sync.Once

// withReader returns a new session once the PDF reader is compiled, which tests would otherwise each do side by side.
func withReader(t *testing.T) (*rig.Errand, *rig.Site) {
	e := rig.Shared(t)
	compiled.Do(func() { e.Run("read", "--file", fileWith(t, "first.pdf", pdfOf("First"))) })
	return e, rig.NewSite(t)
}

// serves logs each request for a file, and answers with it for the browser to show.
func serves(site *rig.Site, name, content string) {
	site.Handle("/"+name, func(w http.ResponseWriter, r *http.Request) {
		site.Log(r.Method + " " + name)
		_, _ = io.WriteString(w, content)
	})
}

func says(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("%q is missing from:\n%s", want, got)
		}
	}
}

func TestAPDFReadsAsItsTextWithoutAnotherRequest(t *testing.T) {
	rig.Also(t)
	t.Parallel()
	e, site := withReader(t)
	serves(site, "bill.pdf", pdfOf("Item\tDebit\tCredit\nRent\t\t9.00", "Amount due 73.20", scanned))
	e.Open(site.Page("/", `<form method=post action=/bill.pdf><button>Show the bill</button></form>`))
	e.Must("click", string(e.Find("Show the bill").Ref), "--authorize")
	says(t, e.Must("read"), "page 1:\n| Item\tDebit\tCredit\n| Rent\t\t9.00\npage 2:\n| Amount due 73.20\npage 3, a scan")
	if found := e.Must("observe", "--query", "due"); !strings.Contains(found, "73.20") || strings.Contains(found, "Rent") {
		t.Errorf("a search gave:\n%s", found)
	}
	copied := filepath.Join(t.TempDir(), "copy.pdf")
	e.Must("download", "--output", copied)
	says(t, e.Must("read", "--file", copied, "--query", "rent"), "page 1:\n| Item\tDebit\tCredit\n| Rent")
	site.Expect("POST bill.pdf")

	e.Open(site.Page("/", `<p>Before</p><iframe src="{{B}}/bill.pdf"></iframe><p>After</p>`))
	says(t, e.Must("read"), "| Before\npage 1:", "73.20", "after the PDF:\n| After")
}

func TestAFileThatTheBrowserWouldShowIsSaved(t *testing.T) {
	t.Parallel()
	e, site := rig.Shared(t), rig.NewSite(t)
	bill := pdfOf("Amount due 73.20")
	serves(site, "bill.pdf", bill)
	serves(site, "notes.txt", "notes")
	e.Open(site.Page("/", `<a href=/notes.txt>Notes</a> <a href=/bill.pdf target=_blank>Bill</a>
		<button onclick="window.open(window.URL.createObjectURL(new Blob([made.textContent], {type: 'application/pdf'})))">Show mine</button>
		<script id=made type=text/plain>`+bill+`</script>`))
	if r := e.Run("download", string(e.Find("Bill").Ref), "--output", filepath.Join(t.TempDir(), "no", "bill.pdf")); r.Code != 2 {
		t.Errorf("into a folder that is not there: %+v", r)
	}
	for name, want := range map[string]string{"Notes": "notes", "Bill": bill, "Show mine": bill} {
		var receipt protocol.Receipt
		path := fileWith(t, "saved", "older")
		e.JSON(&receipt, "download", string(e.Find(name).Ref), "--output", path)
		if got, _ := os.ReadFile(path); string(got) != want || receipt.Value != path || len(receipt.Changes.Tabs) > 0 || receipt.Changes.URL != "" {
			t.Errorf("%s saved %.20q, with %+v", name, got, receipt)
		}
	}
	if requests := site.Events(); len(requests) != 2 {
		t.Errorf("the site got %q", requests)
	}
}

func TestAPDFThatCannotBeReadSaysWhy(t *testing.T) {
	rig.Also(t)
	t.Parallel()
	e, site := withReader(t)
	keys := strings.Repeat("ab", 32)
	encrypted := strings.Replace(pdfOf("Secret"), "/Root", "/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<"+keys+">/U<"+keys+">>>/Root", 1)
	if r := e.Run("read", "--file", fileWith(t, "bill.pdf", encrypted)); r.Code != 1 || !strings.Contains(r.Stderr, "it is encrypted") {
		t.Errorf("%+v", r)
	}
	serves(site, "bill.pdf", "%PDF-1.4\n1 0 obj")
	e.Open(site.A + "/bill.pdf")
	says(t, e.Must("read"), "note: the PDF cannot be read: it is damaged")
}

func TestADocumentIsMaskedAndKeptFromOtherAgents(t *testing.T) {
	t.Parallel()
	e, site := withReader(t)
	serves(site, "letter.pdf", pdfOf("Your password is tulip-9-window"))
	e.Open(site.Page("/", `<label>Password <input type=password></label><a href=/letter.pdf>Letter</a>`))
	e.Must("fill", string(e.Find("Password").Ref), "tulip-9-window")
	path := filepath.Join(t.TempDir(), "letter.pdf")
	e.Must("download", string(e.Find("Letter").Ref), "--output", path)
	says(t, e.Must("read", "--file", path), "Your password is ••••••")
	says(t, e.Must("read", "--file", path, "--query", "tulip"), "no line has")
	says(t, e.Run("screenshot", "--file", path).Stderr, "holds a stored secret or a password")
	if r := e.With("ERRAND_SCOPE=remote").Run("read", "--file", path); r.Code != 6 {
		t.Errorf("a remote session read the person's file: %+v", r)
	}
}

func TestARunReadsAndUploadsWhatItDownloadedEachDay(t *testing.T) {
	rig.Also(t)
	t.Parallel()
	e, site := withReader(t)
	site.Handle("/claim", func(w http.ResponseWriter, r *http.Request) {
		if file, _, err := r.FormFile("receipt"); err == nil {
			content, _ := io.ReadAll(file)
			site.Log(string(content))
			site.Write(w, "<p>Your claim was submitted</p>")
		}
	})
	start := site.Page("/", `<a href=/bill.pdf>May bill</a>
		<form method=post action=/claim enctype=multipart/form-data><label>Receipt <input type=file name=receipt></label><button>Submit claim</button></form>`)
	for day, due := range []string{"Amount due: 73.20", "Amount due: 81.00"} {
		bill := pdfOf("Dear Ada", due)
		serves(site, "bill.pdf", bill)
		run := ends(t, e, protocol.StatusComplete, "run", "download the May bill, find the amount due, upload it and click Submit claim", "--start", start, "--authorize")
		quoted := slices.ContainsFunc(run.Evidence, func(e protocol.Evidence) bool { return e.Quote == due && e.Place == "page 2" })
		if got := site.Take(); !quoted || !slices.Equal(got, []string{"GET bill.pdf", bill}) || day > 0 && run.Usage.ChooserCalls > 0 {
			t.Errorf("day %d: the site got %.30q, and the run has %+v after %+v", day, got, run.Evidence, run.Usage)
		}
	}
}
