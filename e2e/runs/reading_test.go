package runs

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

// stock is a grid of 120 parts that draws only the rows in view. Every third has no count.
const stock = `<h1>Stock</h1><div role=grid aria-rowcount=121><div role=row aria-rowindex=1><b role=columnheader>Part</b> <b role=columnheader>Count</b></div>
	<div id=pane style="height:500px;overflow:auto"><div id=rows style="height:3600px;position:relative"></div></div></div><script>
	(pane.onscroll = () => { const first = pane.scrollTop / 30 | 0; rows.innerHTML = '';
		for (let n = first; n < Math.min(120, first + 19); n++) rows.innerHTML += '<div role=row aria-rowindex=' + (n + 2) + ' style="position:absolute;top:' + n * 30 +
			'px"><span role=gridcell>Part ' + n + '</span> <span role=gridcell>' + (n % 3 ? n * 7 : '') + '</span></div>' })()</script>`

func partsSchema(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "parts.json")
	schema := `{"type":"array","items":{"type":"object","properties":{"part":{"type":"string"},"count":{"type":"integer"}}}}`
	if err := os.WriteFile(path, []byte(schema), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestASchemaGetsEveryRowOfAVirtualGrid(t *testing.T) {
	rig.Also(t)
	t.Parallel()
	e, site := rig.Shared(t), rig.NewSite(t)
	run := ends(t, e, protocol.StatusComplete, "run", "list the parts", "--start", site.Page("/", stock), "--schema", partsSchema(t))
	var parts []struct {
		Part  string
		Count int
	}
	if err := json.Unmarshal(run.Data, &parts); err != nil || len(parts) != 120 || !run.Coverage.Complete || run.Coverage.Total != 120 {
		t.Fatalf("%d parts, %+v, %v", len(parts), run.Coverage, err)
	}
	for n, part := range parts {
		if part.Part != fmt.Sprint("Part ", n) || part.Count != min(n%3, 1)*n*7 {
			t.Fatalf("row %d is %+v", n, part)
		}
	}
}

func TestAModelCannotCallTheDrawnRowsAllOfAGrid(t *testing.T) {
	rig.Also(t)
	t.Parallel()
	site := rig.NewSite(t)
	e, m := withModel(t, rig.Shared(t), `{"op":"collect","lines":[],"data":[{"part":"Part 1","count":7}]}`, `{"op":"done","lines":[],"text":""}`,
		`{"op":"read","ref":"page","part":1}`, `{"op":"collect","lines":[#Part 119#],"data":[{"part":"Part 119","count":833}]}`, `{"op":"done","lines":[],"text":""}`)
	run := ends(t, e, protocol.StatusComplete, "run", "list the parts 1 and 119", "--start", site.Page("/", stock), "--schema", partsSchema(t))
	if prompts := m.asked(); len(prompts) != 5 || !strings.Contains(prompts[2], "was not read to its end") || run.Coverage.Complete || run.Coverage.Items != 2 {
		t.Errorf("%+v after %q", run.Coverage, prompts)
	}
}

func TestALookUpReadsThroughAVirtualGrid(t *testing.T) {
	rig.Also(t)
	t.Parallel()
	e, site := rig.Shared(t), rig.NewSite(t)
	url := site.Page("/", stock)
	for pass := range 2 {
		run := ends(t, e, protocol.StatusComplete, "run", "what is the count of Part 113", "--start", url)
		if !strings.Contains(run.Answer, "Part 113 | 791") || pass == 1 && run.Usage.ChooserCalls > 0 {
			t.Errorf("pass %d answered %q after %d chooser calls", pass, run.Answer, run.Usage.ChooserCalls)
		}
	}
}

var handbook = "Doors open on Friday.\n" + strings.Repeat("Keep this line.\n", 40) + "The end."

// editor serves a form with a long text, and logs what is saved.
func editor(site *rig.Site, text string) string {
	return site.Page("/", editorWith(text))
}

func editorWith(text string) string {
	return `<label>Notes <textarea id=b>` + text + `</textarea></label><button onclick="log(b.value); this.after('Saved')">Save</button>`
}

// twoEditors has a second long text beside the editor's, so that a model is shown neither unasked.
func twoEditors(site *rig.Site) string {
	return site.Page("/", `<label>Rules <textarea>`+handbook+`</textarea></label>`+editorWith(handbook))
}

func TestARunOverwritesOnlyTextThatItHasRead(t *testing.T) {
	t.Parallel()
	site := rig.NewSite(t)
	const overwrite = `{"op":"fill","ref":"@Notes@","text":"Closed.","enter":false}`
	e, m := withModel(t, rig.Shared(t), overwrite, `{"op":"read","ref":"@Notes@","part":1}`, overwrite, `{"op":"click","ref":"@Save@"}`, `{"op":"done","lines":[#Saved#],"text":"Saved."}`)
	run := ends(t, e, protocol.StatusComplete, "run", "say only that we are shut, and save", "--start", twoEditors(site))
	site.Expect("Closed.")
	if first := run.Steps[0]; first.Outcome != protocol.Refused || first.Receipt != nil || !strings.Contains(m.asked()[2], "|The end.") || run.Steps[2].Receipt.Replaced != len(handbook) {
		t.Errorf("the steps were %+v", run.Steps)
	}
}

func TestARunSelectsAllOnlyOfTextThatItHasRead(t *testing.T) {
	rig.Also(t)
	t.Parallel()
	site := rig.NewSite(t)
	e, _ := withModel(t, rig.Shared(t), `{"op":"press","text":"ctrl+A","ref":"@Notes@"}`, `{"op":"click","ref":"@Save@"}`, `{"op":"done","lines":[#Saved#],"text":"Saved."}`)
	run := ends(t, e, protocol.StatusComplete, "run", "save the notes", "--start", twoEditors(site))
	if first := run.Steps[0]; first.Outcome != protocol.Refused || !strings.Contains(first.Reason, "were not read") {
		t.Errorf("the first step was %+v", first)
	}
}

func TestASchemaIsCollectedFromALongPageThatScrollingAddsNothingTo(t *testing.T) {
	rig.Also(t)
	t.Parallel()
	e, site := rig.Shared(t), rig.NewSite(t)
	page := `<table><tr><th>Part<th>Count<tr><td>Bolt<td>7<tr><td>Nut<td>9</table><p style="margin-top:1500px">Stores`
	run := ends(t, e, protocol.StatusComplete, "run", "list the parts", "--start", site.Page("/", page), "--schema", partsSchema(t))
	if run.Coverage.Items != 2 {
		t.Errorf("collected %s", run.Data)
	}
}

func TestAModelEditsInPlace(t *testing.T) {
	t.Parallel()
	site := rig.NewSite(t)
	e, _ := withModel(t, rig.Shared(t), `{"op":"replace","ref":"@Notes@","old":"Friday","text":"Monday"}`, `{"op":"append","ref":"@Notes@","text":"\nBring tea"}`,
		`{"op":"type","ref":"@Notes@","text":"cups."}`, `{"op":"click","ref":"@Save@"}`, `{"op":"done","lines":[#Saved#],"text":"Saved."}`)
	ends(t, e, protocol.StatusComplete, "run", "we open on Monday now, and people should bring teacups; save it", "--start", editor(site, handbook))
	site.Expect(strings.Replace(handbook, "Friday", "Monday", 1) + "\nBring teacups.")
}

func TestARoutineEditsTodaysTextInPlace(t *testing.T) {
	rig.Also(t)
	t.Parallel()
	e, site := rig.Shared(t), rig.NewSite(t)
	const task = `replace Friday with Monday in Notes, append the line "Bring tea" to Notes and click Save`
	for pass, text := range []string{handbook, "A new start.\n" + handbook} {
		run := ends(t, e, protocol.StatusComplete, "run", task, "--start", editor(site, text))
		site.Expect(strings.Replace(text, "Friday", "Monday", 1) + "\nBring tea")
		if site.Take(); pass == 1 && run.Usage.ChooserCalls > 0 {
			t.Errorf("the replay made %d chooser calls", run.Usage.ChooserCalls)
		}
	}
}

func TestATaskThatOverwritesALongTextReadsItFirst(t *testing.T) {
	rig.Also(t)
	t.Parallel()
	e, site := rig.Shared(t), rig.NewSite(t)
	for pass := range 2 {
		run := ends(t, e, protocol.StatusComplete, "run", `fill Notes with "Closed" and click Save`, "--start", editor(site, handbook))
		site.Expect("Closed")
		if site.Take(); run.Steps[0].Op != protocol.OpRead || pass == 1 && run.Usage.ChooserCalls > 0 {
			t.Errorf("pass %d took %+v", pass, run.Steps)
		}
	}
}
