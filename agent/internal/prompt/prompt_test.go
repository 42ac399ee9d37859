package prompt

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"errand/agent/internal/choice"
	"errand/agent/internal/extract"
	"errand/agent/internal/ledger"
	"errand/agent/internal/wording"
	"errand/protocol"
)

// everything is a situation with a control of every kind, in a run that collects data.
func everything() choice.Situation {
	s := choice.Situation{
		Task: wording.Task{Text: "drag it"}, Offer: ledger.Offer{Page: protocol.Observation{Text: "One 1.50\nTwo 2"}, Canvas: "e7"},
		Schema: &extract.Schema{Shape: &extract.Shape{Fields: map[string]*extract.Shape{"a": {Kind: "number"}}}},
	}
	for i, kind := range []protocol.Kind{protocol.KindButton, protocol.KindField, protocol.KindList, protocol.KindToggle, protocol.KindFile, protocol.KindPane, protocol.KindSurface} {
		s.Page.Controls = append(s.Page.Controls, protocol.Control{Ref: protocol.Ref(fmt.Sprint("e", i+1)), Kind: kind})
	}
	s.Ledger, s.View = ledger.New(s.Task, strings.ToLower), ledger.NewView(protocol.Reading{Text: s.Page.Text})
	return s
}

func TestTheSchemaIsStrict(t *testing.T) {
	text := replySchema(everything().Schema)
	var root jsonschema.Schema
	if err := json.Unmarshal(text, &root); err != nil {
		t.Fatal(err)
	}
	var strict func(*jsonschema.Schema)
	strict = func(s *jsonschema.Schema) {
		if s == nil {
			return
		}
		if s.Type == "object" && (len(s.Required) != len(s.Properties) || s.AdditionalProperties == nil) {
			t.Errorf("an object is not strict: %v", s.Required)
		}
		for _, inner := range s.Properties {
			strict(inner)
		}
		for _, inner := range append(s.AnyOf, s.Items) {
			strict(inner)
		}
	}
	strict(&root)
	resolved, err := root.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	for step, want := range map[string]bool{
		`{"op":"click","ref":"e1"}`: true, `{"op":"click"}`: false, `{"op":"eval","text":""}`: false, `{"op":"select","ref":"e8","text":"Red"}`: true,
		`{"op":"collect","lines":[1],"data":{"a":null}}`: true, `{"op":"collect","lines":[1],"data":{"b":1}}`: false,
	} {
		var reply any
		if err := json.Unmarshal([]byte(`{"why":"","checklist":[],"changes":false,"ticked":[],"memory":"","keep":[],"steps":[`+step+`]}`), &reply); err != nil {
			t.Fatal(err)
		}
		if err := resolved.Validate(reply); (err == nil) != want {
			t.Errorf("%s: %v", step, err)
		}
	}
}

// Local servers do not show the schema to the model.
func TestThePromptExplainsEveryOperationThatItsTurnCanUse(t *testing.T) {
	s := everything()
	s.Secrets, s.Files, s.Tabs, s.Doubted = []string{"pin"}, []string{"scan.pdf"}, []protocol.Tab{{ID: 7}}, true
	prompt := system + render(s, nil, nil, "")
	for _, f := range forms(s.Schema) {
		for _, op := range f.ops {
			// That one is explained beside a document with scans.
			if op != "look_page" && !strings.Contains(prompt, op) {
				t.Errorf("%s is not explained", op)
			}
		}
	}
}

func TestTheLinkThatLedHereIsNotOfferedAgain(t *testing.T) {
	s := everything()
	link := protocol.Control{Ref: "e90", Kind: protocol.KindButton, Name: "Billing", Href: "https://a.test/billing"}
	s.Page.URL, s.Page.Controls = link.Href, append(s.Page.Controls, link)
	offers := func() bool { return strings.Contains(render(s, nil, nil, ""), "e90") }
	if !offers() {
		t.Error("a link that was not taken is left out")
	}
	s.Ledger.Append(ledger.Concluded{Step: ledger.Step{Step: protocol.Step{Receipt: &protocol.Receipt{Control: &link, Changes: protocol.Changes{URL: link.Href}}}}})
	if offers() {
		t.Error("the link is still offered")
	}
}

func FuzzDecode(f *testing.F) {
	for _, step := range []string{
		`{"op":"click","ref":"e1"}`, `{"op":"fill","enter":true}`, `{"op":"done","lines":[0,-1,3]}`, `{"op":"done","lines":[2]}`,
		`{"op":"drag_at","ref":"e7","x":1e999}`, `null`, `{"op":7}`, `{"op":"collect","data":[[]]}`,
		`{"op":"done","lines":[1,2],"text":"{=round(1.5/count(1,2,kept),1)} {=2/0}"}`,
	} {
		f.Add(`{"keep":[1],"steps":[` + step + `]}`)
	}
	s := everything()
	lines := shown(s)
	f.Fuzz(func(t *testing.T, reply string) {
		steps, err := decode([]byte(reply), s, lines)
		if _, invalid := errors.AsType[choice.Invalid](err); err != nil && !invalid || err == nil && len(steps) == 0 {
			t.Errorf("%s gives %+v, %v", reply, steps, err)
		}
		for _, d := range steps {
			for _, q := range append(d.Quotes, d.Notes.Kept...) {
				if !strings.Contains(s.Page.Text, q.Text) {
					t.Errorf("%s quotes %q", reply, q.Text)
				}
			}
		}
	})
}
