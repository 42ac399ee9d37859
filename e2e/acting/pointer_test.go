package acting

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errand/protocol"
)

func TestDoubleAndRightClicks(t *testing.T) {
	s := show(t, `<button ondblclick="log('double')" oncontextmenu="log('menu')" onclick="event.altKey&&log('alt')">File</button>`)
	s.do(protocol.Action{Op: protocol.OpClick, Target: s.ref("File"), Count: 2})
	s.do(protocol.Action{Op: protocol.OpClick, Target: s.ref("File"), Button: "right"})
	s.do(protocol.Action{Op: protocol.OpClick, Target: s.ref("File"), Modifiers: []string{"Alt"}})
	s.site.Expect("double", "menu", "alt")
}

func TestHoverOpensAMenu(t *testing.T) {
	s := show(t, `<style>a{display:none}nav:hover a{display:block}</style><nav><button>Me</button><a href=# onclick="log('hit')">Orders</a></nav>`)
	s.do(protocol.Action{Op: protocol.OpHover, Target: s.ref("Me")})
	s.do(click(s.ref("Orders")))
	s.site.Expect("hit")
}

func TestScrollMovesThePaneThatIsMeantAndMeasuresIt(t *testing.T) {
	s := show(t, `<div role=region aria-label=List style="height:200px;overflow:auto" onscroll="log(scrollTop)">`+space(500)+`</div>`+space(3000)+`<button>End</button>`)
	down := protocol.Action{Op: protocol.OpScroll, Target: s.ref("List"), Direction: "down", Pixels: 200}
	for _, want := range []protocol.Scrolled{{Y: 200}, {Y: 100, AtEnd: true}} {
		if got := s.do(down).Scrolled; *got != want {
			t.Fatalf("scrolled %+v, want %+v", got, want)
		}
	}
	s.expect(down, protocol.Refused, protocol.ReasonNoEffect)
	s.site.Expect("200", "300")
	if got := s.do(protocol.Action{Op: protocol.OpWheel, Target: s.ref("List"), Direction: "up", Pixels: 120}).Scrolled; got.Y != -120 {
		t.Errorf("the wheel scrolled %+v", got)
	}
	if got := s.do(protocol.Action{Op: protocol.OpScroll, Target: s.ref("End")}).Scrolled; got.Y < 2000 || s.control("End").Is(protocol.StateOffscreen) {
		t.Errorf("scrolled %+v", got)
	}
}

func TestScrollFindsThePaneOfAPageThatDoesNotScroll(t *testing.T) {
	s := show(t, `<body style="margin:0;display:flex;height:100vh"><nav style="width:15%;overflow:auto" onscroll="log('side')">`+space(2000)+
		`</nav><main style="flex:1;overflow:auto" onscroll="log('main'); this.onscroll = null">`+space(2000)+`</main>`)
	s.do(protocol.Action{Op: protocol.OpScroll, Direction: "bottom"})
	s.site.Expect("main")
}

func TestDragging(t *testing.T) {
	s := show(t, `<div draggable=true ondragstart="event.dataTransfer.setData('text','card')">Card</div>
		<div id=shelf style="height:60px">Shelf</div>`+space(1500)+`
		<div id=bin style="height:60px" ondragover="return false" ondrop="log(event.dataTransfer.getData('text'));return false">Bin</div>
		<canvas id=c width=200 height=100 onpointerdown="log('down '+Math.round(event.offsetX/20))" onpointerup="log('up '+Math.round(event.offsetX/20))"></canvas>`)
	s.expect(protocol.Action{Op: protocol.OpDrag, Target: s.ref("Card"), To: css("#shelf")}, protocol.Unconfirmed, protocol.ReasonNoEffect)
	s.do(protocol.Action{Op: protocol.OpDrag, Target: s.ref("Card"), To: css("#bin")})
	s.do(protocol.Action{Op: protocol.OpDrag, Target: css("#c"), At: &protocol.Spot{X: 0.1, Y: 0.5}, ToAt: &protocol.Spot{X: 0.8, Y: 0.5}})
	s.site.Expect("card", "down 1", "up 8")
}

func TestUploadGivesThePageTheNamedFiles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "note.txt")
	if err := os.WriteFile(path, []byte("hello"), 0o600); err != nil {
		t.Fatal(err)
	}
	s := show(t, `<script>const read = e => { e.target.files[0].text().then(log); e.target.value = '' }</script>
		<label>Photo <input type=file hidden onchange="read(event)"></label>
		<button onclick="Object.assign(document.createElement('input'),{type:'file',onchange:read}).click()">Attach</button>`)
	s.refuses(upload(s.ref("Photo"), path+".missing"), protocol.ReasonInvalid)
	s.refuses(upload(s.ref("Photo"), path, path), protocol.ReasonUnsuitable)
	s.do(upload(s.ref("Photo"), path))
	s.do(upload(s.ref("Attach"), path))
	s.site.Expect("hello", "hello")
}

func TestDownloadReportsTheSavedFile(t *testing.T) {
	s := show(t, `<a href=/report>Report</a>`)
	s.site.Handle("/report", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", `attachment; filename="errand-test-report.csv"`)
		_, _ = w.Write([]byte("a,b"))
	})
	r := s.do(protocol.Action{Op: protocol.OpDownload, Target: s.ref("Report")})
	defer os.Remove(r.Value)
	if saved, err := os.ReadFile(r.Value); err != nil || string(saved) != "a,b" || !strings.Contains(r.Value, "errand-test-report") {
		t.Errorf("%s holds %q: %v", r.Value, saved, err)
	}
}
