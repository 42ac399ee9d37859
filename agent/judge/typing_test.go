package judge

import (
	"testing"

	"errand/agent/internal/nomodel/rules"
	"errand/protocol"
)

func typing(kind protocol.Kind, role, tag, name, text string) protocol.Proposal {
	p := propose(protocol.OpType, kind, role, tag, name, nil)
	p.Action.Text = text
	return p
}

func TestTypingIsJudgedAsItsKeysAndAsAFill(t *testing.T) {
	wantVerdicts(t, "safe",
		typing(protocol.KindField, "textbox", "textarea", "Notes", "delete it\nall"),
		typing(protocol.KindField, "textbox", "textarea", "Terminal input", "ls -l"),
		typing(protocol.KindPane, "generic", "body", "", "jjk"))
	wantVerdicts(t, "uncertain",
		typing(protocol.KindPane, "generic", "body", "", "jj#"),
		typing(protocol.KindButton, "gridcell", "td", "Quantity", "250"),
		typing(protocol.KindSurface, "surface", "canvas", "", "j"))
	wantVerdicts(t, "operate", typing(protocol.KindField, "textbox", "textarea", "Terminal input", "ls\n"))
	wantVerdicts(t, "delete",
		typing(protocol.KindButton, "button", "button", "Delete account", "j k"),
		typing(protocol.KindButton, "gridcell", "td", "Delete account", "j"))
}

func TestTheModelIsShownTheKeysAndNotTheText(t *testing.T) {
	if got := briefOf(typing(protocol.KindPane, "generic", "body", "", "cab a"), rules.Ruling{}).Key; got != "Space a b c" {
		t.Errorf("outside a field, it is shown %q", got)
	}
	if got := briefOf(typing(protocol.KindField, "textbox", "input", "Name", "Ada"), rules.Ruling{}).Key; got != "" {
		t.Errorf("in a field, it is shown %q", got)
	}
}

func TestAnEditThatCompletesACodeIsJudgedAsTheCode(t *testing.T) {
	code := func(held string, action protocol.Action, states ...protocol.State) protocol.Proposal {
		p := fill("Code", "", costs("$90.00"), subject(func(s *protocol.Subject) {
			s.Autocomplete, s.MaxLength, s.Value, s.States = "one-time-code", 8, held, states
		}))
		p.Action = action
		return p
	}
	add := protocol.Action{Op: protocol.OpFill, Text: "8", Append: true}
	change := protocol.Action{Op: protocol.OpFill, Text: "9", Replace: "1"}
	wantVerdicts(t, "safe", code("123", add), code("1234567", change))
	wantVerdicts(t, "pay", code("1234567", add), code("12345678", change), code("••••••", add, protocol.StatePassword),
		code("123456", protocol.Action{Op: protocol.OpType, Text: "78"}))
}

func TestFillingASliderIsJudgedAsItsDrag(t *testing.T) {
	slider := func(kind protocol.Kind, name string) protocol.Proposal {
		p := propose(protocol.OpFill, kind, "slider", "div", name, nil)
		p.Action.Text = "100"
		return p
	}
	wantVerdicts(t, "safe", slider(protocol.KindButton, "Volume"))
	wantVerdicts(t, "pay", slider(protocol.KindButton, "Slide to pay"), slider(protocol.KindField, "Slide to pay"))
}
