package acting

import (
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

// widget opens a page with one of the real widgets under testdata/widgets.
func widget(t *testing.T, file, hash string) *stage {
	t.Helper()
	out := t.TempDir()
	bundle := exec.Command(filepath.Join(rig.NodeModule(t, "esbuild"), "..", ".bin", "esbuild"), filepath.Join("testdata", "widgets", file),
		"--bundle", "--jsx=automatic", `--define:process.env.NODE_ENV="production"`, "--outfile="+filepath.Join(out, "widget.js"))
	if said, err := bundle.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	s := newStage(t, rig.Reused(t))
	for _, name := range []string{"/widget.js", "/widget.css"} {
		s.site.Handle(name, http.FileServer(http.Dir(out)).ServeHTTP)
	}
	s.Open(s.site.Page("/page", `<link rel=stylesheet href=/widget.css><main></main><script src=/widget.js></script>`) + hash)
	return s
}

func TestReactAndReactSelect(t *testing.T) {
	s := widget(t, "react.jsx", "")
	s.do(fill(s.ref("Name"), "Zoë"))
	s.do(fill(s.ref("Day"), "2027-03-04"))
	s.do(choose(s.ref("Size"), "L"))
	s.do(protocol.Action{Op: protocol.OpCheck, Target: s.ref("News")})
	s.do(choose(s.ref("Town"), "Bern"))
	s.do(choose(s.ref("Stops"), "Lyon", "Bergen"))
	s.last("Zoë|2027-03-04|L|true|Bern|Lyon,Bergen")

	s.do(fill(s.ref("Town"), "Berl"))
	s.do(click(s.ref("Berlin")))
	s.last("Zoë|2027-03-04|L|true|Berlin|Lyon,Bergen")
}

func TestFlatpickr(t *testing.T) {
	rig.Also(t)
	s := widget(t, "flatpickr.js", "")
	s.refuses(fill(s.ref("Arrival"), "2027-03-09"), protocol.ReasonReadOnly)
	s.do(click(s.ref("Arrival")))
	s.do(choose(s.ref("Month"), "April"))
	s.do(click(s.ref("April 9, 2027")))
	s.site.Expect("2027-04-09")
}

func TestIMask(t *testing.T) {
	rig.Also(t)
	s := widget(t, "imask.js", "")
	s.do(fill(s.ref("Phone"), "5550109999"))
	s.last("5550109999")
	s.expect(fill(s.ref("Phone"), "555010"), protocol.Unconfirmed, protocol.ReasonValueDiffers)
	s.do(fill(s.ref("Price"), "12345.6"))
	s.last("12345.6")
}

func TestQuill(t *testing.T) {
	rig.Also(t)
	s := widget(t, "quill.js", "")
	s.do(fill(s.ref("Message"), "Hello 世界\nSee you at 5"))
	s.last("Hello 世界\nSee you at 5\n")
}

func TestCodeMirror(t *testing.T) {
	rig.Also(t)
	s := widget(t, "codemirror.js", "")
	const code = "if (a) {\n  run('x');\n}"
	s.do(fill(s.ref("Code"), code))
	s.last(code)
}

func TestShoelace(t *testing.T) {
	s := widget(t, "shoelace.js", "")
	s.do(fill(s.ref("Name"), "Ada"))
	s.do(choose(s.ref("Plan"), "Team"))
	s.do(protocol.Action{Op: protocol.OpCheck, Target: s.ref("Alerts")})
	s.do(click(s.ref("Review")))
	s.do(click(s.ref("Done")))
	s.site.Expect("Ada,team,true")
}

func TestShoelacesMultipleSelect(t *testing.T) {
	rig.Also(t)
	s := widget(t, "shoelace.js", "#multiple")
	s.do(choose(s.ref("Toppings"), "Ham", "Olives"))
	s.last("ham,olives")
	s.do(choose(s.ref("Toppings"), "Basil"))
	s.last("ham,olives,basil")

	// The list closes, and its tags now lie over it.
	s.do(click(s.ref("Name")))
	s.do(choose(s.ref("Toppings"), "Ham", "Capers"))
	s.do(choose(s.ref("Toppings"), "Olives"))
	s.site.Expect("ham", "ham,olives", "ham,olives,basil", "ham,olives,capers,basil")
}

func TestSortable(t *testing.T) {
	rig.Also(t)
	for _, mode := range []string{"html5", "pointer", "html5-delayed", "pointer-delayed"} {
		t.Run(mode, func(t *testing.T) {
			s := widget(t, "sortable.js", "#"+mode)
			s.do(protocol.Action{Op: protocol.OpDrag, Target: s.ref("Wash"), To: s.ref("Shop")})
			s.site.Expect("Cook,Shop,Wash,Read")
		})
	}
}

func TestAVirtualGrid(t *testing.T) {
	s := widget(t, "grid.js", "")
	first := s.ref("View", "Part 2")
	s.do(protocol.Action{Op: protocol.OpScroll, Target: first, Direction: "down", Pixels: 40 * 3000})
	far := s.ref("View", "Part 3004")
	if r := s.Act(click(first)); r.Outcome != protocol.Refused || strings.Contains(s.Observe("").Text, "Part 2\t") {
		t.Errorf("a row that was scrolled away is still there: %+v", r)
	}
	s.do(click(far))
	s.site.Expect("Part 3004")
}
