package runs

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

func TestOneRowOfTwoThousandIsOpenedInTwoSteps(t *testing.T) {
	rig.Also(t)
	e, site := rig.Shared(t), rig.NewSite(t)
	var rows strings.Builder
	for n := 1; n <= 2000; n++ {
		fmt.Fprintf(&rows, `<tr><td>Order %d<td>Customer %c<td><a href="/order?n=%d">Open</a> <button>Refund</button></tr>`, n, 'A'+n%26, n)
	}
	url := site.Page("/", "<h1>Orders</h1><table>"+rows.String()+"</table>")
	site.Handle("/order", func(w http.ResponseWriter, r *http.Request) {
		site.Log(r.FormValue("n"))
		site.Write(w, "<h1>Details of order "+r.FormValue("n")+"</h1>")
	})
	if run := ends(t, e, protocol.StatusComplete, "run", "open order 1873", "--start", url); len(run.Steps) > 2 {
		t.Errorf("it took %d steps", len(run.Steps))
	}
	e, m := withModel(t, e, `{"op":"click","ref":"@"Open" in "Order 1873@"}`, `{"op":"done","lines":[#1873#],"text":"It is open."}`)
	ends(t, e, protocol.StatusComplete, "run", "open order 1873", "--fresh", "--start", url)
	const bytesPerToken = 3
	if size := len(m.asked()[0]); size > 4000*bytesPerToken {
		t.Errorf("the prompt has %d bytes", size)
	}
	site.Expect("1873", "1873")
}

func TestAPointInACanvasLandsWhereThePictureSaid(t *testing.T) {
	site := rig.NewSite(t)
	url := site.Page("/", `<canvas width="400" height="200" style="background:#cde"
		onclick="log(Math.round(event.offsetX / 10) + ',' + Math.round(event.offsetY / 10)); $('p').textContent = 'Seat selected'"></canvas><p></p>`)
	e, _ := withModel(t, rig.Shared(t), `{"op":"click_at","ref":"@surface@","x":750,"y":250}`, `{"op":"done","lines":[#Seat#],"text":"Done."}`)
	run := ends(t, e, protocol.StatusComplete, "run", "pick the red seat", "--start", url)
	if site.Expect("30,5"); run.Steps[0].Climb == nil || run.Steps[0].Climb.Rung != "point" {
		t.Errorf("step = %+v", run.Steps[0])
	}
}

func TestAFileIsUploadedOnlyIfThePersonNamedIt(t *testing.T) {
	e, site := rig.Shared(t), rig.NewSite(t)
	url := site.Page("/", `<input type="file" aria-label="Receipt" onchange="log(files[0].name); $('p').textContent = 'File added'"><p></p>`)
	path := filepath.Join(t.TempDir(), "taxi.txt")
	if err := os.WriteFile(path, []byte("12.00"), 0o600); err != nil {
		t.Fatal(err)
	}
	ends(t, e, protocol.StatusStuck, "run", "upload taxi.txt to Receipt", "--authorize", "--start", url)
	ends(t, e, protocol.StatusComplete, "run", "upload "+path+" to Receipt and confirm the page says added", "--authorize", "--start", url)
	site.Expect("taxi.txt")
}

func TestARoutineReplaysWithOtherValuesOnARestyledPage(t *testing.T) {
	rig.Also(t)
	e, site := rig.Shared(t), rig.NewSite(t)
	form := func(class string, parts ...string) {
		site.Page("/", `<main class="`+class+`"><form id="`+class+`" method="post" action="/save">`+strings.Join(parts, "")+`</form></main>`)
	}
	const city, size = `<label>City <input name="city"></label>`, `<label>Size <select name="size"><option>Small<option>Large</select></label>`
	site.Handle("/save", func(w http.ResponseWriter, r *http.Request) {
		site.Log(r.FormValue("city") + " " + r.FormValue("size"))
		site.Write(w, "<p>Saved for "+r.FormValue("city")+"</p>")
	})
	form("old", city, size, "<button>Save</button>")
	first := ends(t, e, protocol.StatusComplete, "run", "fill City with Lima, select Large from Size, click Save and confirm the page says Saved", "--authorize", "--start", site.A)
	e.Must("routine", "save", first.ID, "parcel")

	for _, c := range []struct {
		button string
		calls  int
	}{{"Save", 0}, {"Save now", 1}, {"Save now", 0}} {
		form("new", "<button>"+c.button+"</button>", size, city)
		run := ends(t, e, protocol.StatusComplete, "routine", "run", "parcel", "--set", "city=Oslo", "--authorize")
		if run.Usage.ChooserCalls != c.calls || run.Evidence[0].Quote != "Saved for Oslo" {
			t.Errorf("with %q: %d chooser calls, evidence %+v", c.button, run.Usage.ChooserCalls, run.Evidence)
		}
	}
	site.Expect("Lima Large", "Oslo Large", "Oslo Large", "Oslo Large")
	if shown := e.Must("routine", "show", "parcel"); !strings.Contains(shown, "{{city}}") || !strings.Contains(e.Must("routine", "list"), "parcel") {
		t.Error(shown)
	}
	if e.Must("routine", "delete", "parcel"); e.Run("routine", "run", "parcel").Code == 0 {
		t.Error("a deleted routine ran")
	}
}

func TestARunCanBeListedExplainedAndReported(t *testing.T) {
	e, site := rig.Shared(t), rig.NewSite(t)
	url := site.Page("/", `<button onclick="$('p').textContent = 'Total: <b>$9</b>'">Details</button><button>Help</button><p></p>`)
	run := ends(t, e, protocol.StatusComplete, "run", "click Details and tell me the total", "--step-choices", "--start", url)
	if c := run.Steps[0].Choices; len(c) != 2 || !c[0].Picked || c[1].Picked {
		t.Errorf("choices = %+v", c)
	}
	for text, want := range map[string]string{"help": "was offered and not picked", "export": "was never offered"} {
		if said := e.Must("explain", run.ID, text); !strings.Contains(said, want) {
			t.Error(said)
		}
	}
	if listed := e.Must("runs"); !strings.Contains(listed, run.ID) {
		t.Error(listed)
	}

	path := filepath.Join(t.TempDir(), "report.html")
	e.Must("report", run.ID, "--output", path)
	html, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	site.Handle("/report", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(html) })
	var shown bool
	e.Page(site.A+"/report").Eval(`document.images[0].naturalWidth > 0 && document.querySelector('blockquote p').textContent == 'Total: <b>$9</b>'`, &shown)
	if !shown {
		t.Error("the report lacks its picture or its quote")
	}
}
