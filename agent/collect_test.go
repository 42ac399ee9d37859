package agent_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"errand/agent"
	"errand/agent/routine"
	"errand/protocol"
)

// paged is a site that shows a table's rows two to a page.
func paged(header string, rows ...string) *fake {
	f := newFake()
	f.draw = func() page {
		at, _ := strconv.Atoi(strings.TrimPrefix(f.url, home+"from/"))
		p := page{text: header + "\n" + strings.Join(rows[at:min(at+2, len(rows))], "\n")}
		if at+2 < len(rows) {
			p.controls = []control{link("Next", fmt.Sprint(home, "from/", at+2))}
		}
		return p
	}
	return f
}

func TestARunWithASchemaReplaysOnTodaysPagesWithNoChooser(t *testing.T) {
	schema := json.RawMessage(`{"type": "array", "items": {"properties": {"order": {"type": "string"}, "total": {"type": "number"}}}}`)
	collect := func(data string) string { return `{"op":"collect","lines":[],"data":` + data + `}` }
	for name, c := range map[string]struct {
		header string
		model  *script
	}{
		"by the schema's names": {"Order\tState\tTotal", nil},
		"as a model found it": {"Nr\tStand\tSumme", says(collect(`[{"order":"A","total":1},{"order":"B","total":2}]`), click("Next"),
			collect(`[{"order":"C","total":3}]`), `{"op":"done","lines":[],"text":"There are three."}`)},
	} {
		t.Run(name, func(t *testing.T) {
			config := agent.Config{Task: "list the orders", Schema: schema, Routines: routine.Dir(t.TempDir())}
			if c.model != nil {
				config.Model = c.model
			}
			first := paged(c.header, "A\topen\t$1", "B\topen\t$2", "C\tpaid\t$3").run(t, config, protocol.StatusComplete)
			config.Task, config.Schema, config.Routine = "", nil, first.Routine
			for want, rows := range map[string][]string{
				`[{"order":"D","total":4}]`: {"D\topen\t$4"},
				`[{"order":"D","total":4},{"order":"E","total":5},{"order":"F","total":6},{"order":"G","total":7},{"order":"H","total":8}]`: {
					"D\topen\t$4", "E\tpaid\t$5", "F\tpaid\t$6", "G\tpaid\t$7", "H\tlost\t$8",
				},
			} {
				run := paged(c.header, rows...).run(t, config, protocol.StatusComplete)
				if u := run.Usage; string(run.Data) != want || run.Answer != want || !run.Coverage.Complete || u.ChooserCalls+u.VerifierCalls > 0 {
					t.Errorf("data = %s, answer = %q, coverage = %+v, usage = %+v", run.Data, run.Answer, run.Coverage, u)
				}
			}
		})
	}
}

func TestDataThatAModelPickedOutGoesBackToIt(t *testing.T) {
	config := agent.Config{Task: "die teuren", Schema: json.RawMessage(`{"type":"array","items":{"type":"string"}}`), Routines: routine.Dir(t.TempDir())}
	for _, pick := range []string{"B", "A"} {
		config.Model = says(`{"op":"collect","lines":[],"data":["`+pick+`"]}`, `{"op":"done","lines":[],"text":""}`)
		if run := paged("Nr\tStand\tSumme", "A\topen\t$1", "B\topen\t$2").run(t, config, protocol.StatusComplete); string(run.Data) != `["`+pick+`"]` {
			t.Errorf("data = %s, want %s", run.Data, pick)
		}
	}
}

func TestAReplayUploadsWhatItDownloadedToday(t *testing.T) {
	c := agent.Config{Task: "download the Bill, upload it to Receipt and confirm the page says attached", Authorize: true, Routines: routine.Dir(t.TempDir())}
	for _, path := range []string{"/files/may.pdf", "/files/june.pdf"} {
		f, text := newFake(), "Claims"
		receipt := button("Receipt", func() { f.post(200); text = "Receipt attached" })
		receipt.Kind = protocol.KindFile
		f.draw = func() page {
			bill := button("Bill", func() { f.receipt.Changes.Downloads = []protocol.Download{{Path: path, Bytes: 9}} })
			return page{text: text, controls: []control{bill, receipt}}
		}
		run := f.run(t, c, protocol.StatusComplete)
		if name := filepath.Base(path); !strings.Contains(run.Steps[1].Summary, name) || name == "june.pdf" && run.Usage.ChooserCalls > 0 {
			t.Errorf("for %s: %s, after %d chooser calls", name, run.Steps[1].Summary, run.Usage.ChooserCalls)
		}
	}
}
