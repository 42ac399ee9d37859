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

// everything is a situation in which every form of step is on offer.
func everything() choice.Situation {
	s := choice.Situation{
		Task: wording.Task{Text: "drag it", Drags: true}, Offer: ledger.Offer{Page: protocol.Observation{Text: "One\nTwo"}, Canvas: "e7"}, Tabs: make([]protocol.Tab, 2), Doubted: true,
		Secrets: []string{"bank"}, Files: []string{"/tmp/a"}, Schema: &extract.Schema{Shape: &extract.Shape{Fields: map[string]*extract.Shape{"a": {Kind: "number"}}}},
	}
	for i, kind := range []protocol.Kind{protocol.KindButton, protocol.KindField, protocol.KindList, protocol.KindToggle, protocol.KindFile, protocol.KindPane, protocol.KindSurface} {
		s.Page.Controls = append(s.Page.Controls, protocol.Control{Ref: protocol.Ref(fmt.Sprint("e", i+1)), Kind: kind})
	}
	s.Page.Controls = append(s.Page.Controls, protocol.Control{Ref: "e8", Kind: protocol.KindList, Options: []string{"Red"}})
	s.Ledger, s.View = ledger.New(s.Task, strings.ToLower), ledger.NewView(protocol.Reading{Text: s.Page.Text})
	return s
}

func TestTheSchemaIsStrictAndTiesEachOperationToItsControls(t *testing.T) {
	text := replySchema(offered(everything()))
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
		`{"op":"click","ref":"e1"}`: true, `{"op":"click","ref":"e9"}`: false, `{"op":"check","ref":"e1"}`: false,
		`{"op":"click","ref":"e3"}`: true, `{"op":"click","ref":"e8"}`: false, `{"op":"select","ref":"e8","option":"Red"}`: true,
		`{"op":"upload","ref":"e5","file":"/tmp/a"}`: true, `{"op":"upload","ref":"e5","file":"/tmp/b"}`: false,
		`{"op":"collect","lines":[1],"data":{"a":null}}`: true, `{"op":"accept","text":""}`: false,
	} {
		var reply any
		if err := json.Unmarshal([]byte(`{"why":"","step":`+step+`}`), &reply); err != nil {
			t.Fatal(err)
		}
		if err := resolved.Validate(reply); (err == nil) != want {
			t.Errorf("%s: %v", step, err)
		}
	}
}

// Local servers do not show the schema to the model.
func TestThePromptExplainsEveryOperation(t *testing.T) {
	s := everything()
	for _, f := range offered(s) {
		for _, op := range f.ops {
			if !strings.Contains(system+render(s, nil), op) {
				t.Errorf("%s is not explained", op)
			}
		}
	}
}

func TestTheLinkThatLedHereIsNotOfferedAgain(t *testing.T) {
	s := everything()
	link := protocol.Control{Ref: "e90", Kind: protocol.KindButton, Name: "Billing", Href: "https://a.test/billing"}
	s.Page.URL, s.Page.Controls = link.Href, append(s.Page.Controls, link)
	offers := func() bool { return strings.Contains(render(s, nil)+string(replySchema(offered(s))), "e90") }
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
		`{"op":"click","ref":"e1"}`, `{"op":"fill","fields":[],"enter":true}`, `{"op":"done","lines":[0,-1,3]}`, `{"op":"done","lines":[2]}`,
		`{"op":"drag_at","ref":"e7","x":1e999}`, `null`, `{"op":7}`, `{"op":"collect","data":[[]]}`,
	} {
		f.Add(`{"why":"","step":` + step + `}`)
	}
	s := everything()
	forms, lines := offered(s), shown(s)
	f.Fuzz(func(t *testing.T, reply string) {
		d, err := decode([]byte(reply), s, forms, lines)
		if _, invalid := errors.AsType[choice.Invalid](err); err != nil && !invalid || err == nil && d.Op == "" && !d.Insist {
			t.Errorf("%s gives %+v, %v", reply, d, err)
		}
		for _, q := range d.Quotes {
			if !strings.Contains(s.Page.Text, q.Text) {
				t.Errorf("%s quotes %q", reply, q.Text)
			}
		}
	})
}
