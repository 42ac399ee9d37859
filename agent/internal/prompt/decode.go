package prompt

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/internal/texts"
	"errand/protocol"
)

// The most that one reply may hold.
const (
	maxFields = 20
	maxAnswer = 4000
)

// A step has the properties of every form.
type step struct {
	Op     string
	Ref    protocol.Ref
	To     protocol.Ref
	Tab    protocol.TabID
	Enter  bool
	Fields []struct {
		Ref  protocol.Ref
		Text string
	}
	X, Y  float64
	ToX   float64 `json:"to_x"`
	ToY   float64 `json:"to_y"`
	Part  int
	Lines []int
	Data  json.RawMessage

	Text, Old, Name, Option, File, Key, Direction, URL, Reason, Question, Answer string
}

func invalid(format string, args ...any) (choice.Decision, error) {
	return choice.Decision{}, choice.Invalidf(format, args...)
}

// decode turns a reply into a decision. It trusts no server to have enforced
// the schema; the loop checks the targets.
func decode(reply json.RawMessage, s choice.Situation, forms []form, lines []string) (choice.Decision, error) {
	var r struct {
		Why  string
		Step step
	}
	if err := json.Unmarshal(reply, &r); err != nil {
		return invalid("the reply does not follow the schema: %v", err)
	}
	st := r.Step
	if !slices.ContainsFunc(forms, func(f form) bool { return slices.Contains(f.ops, st.Op) }) {
		return invalid("the operation %.40q is not on offer here", st.Op)
	}
	if st.Op == "fill" && (len(st.Fields) == 0 || len(st.Fields) > maxFields) {
		return invalid("fill takes 1 to %d fields", maxFields)
	}
	if st.Op == "replace" && st.Old == "" {
		return invalid("replace needs the old text")
	}
	if st.Ref == wholePage {
		st.Ref = ""
	}
	d := st.decision(s.Waits)
	d.Why = texts.Clip(r.Why, 300)
	for _, n := range st.Lines {
		if n < 1 || n > len(lines) || lines[n-1] == ledger.Gap {
			return invalid("there is no line %d on this page", n)
		}
		d.Quotes = append(d.Quotes, s.View.Quote(lines[n-1]))
	}
	return d, nil
}

func (st step) decision(waits choice.Waits) choice.Decision {
	switch op := protocol.Op(st.Op); op {
	case protocol.OpFind:
		return choice.Decision{Op: op, Text: texts.Clip(st.Text, 200)}
	case protocol.OpRead:
		return choice.Decision{Op: op, Reads: st.Ref, Part: max(st.Part, 1)}
	case protocol.OpLook:
		return choice.Decision{Op: op, Surface: st.Ref, Text: texts.Clip(st.Reason, 200)}
	case protocol.OpGiveUp:
		return choice.Decision{Op: op, Text: texts.Clip(st.Reason, 500)}
	case protocol.OpAsk:
		return choice.Decision{Op: op, Need: protocol.NeedValue, Text: texts.Clip(st.Question, 500)}
	case protocol.OpNote, protocol.OpCollect, protocol.OpDone:
		return choice.Decision{Op: op, Data: st.Data, Text: strings.ToValidUTF8(st.Answer[:min(len(st.Answer), maxAnswer)], "")}
	case protocol.OpWait:
		return choice.Wait(waits.Model)
	case "sign_in":
		return choice.Decision{Op: protocol.OpAsk, Need: protocol.NeedLogin}
	case "bot_check":
		return choice.Decision{Op: protocol.OpAsk, Need: protocol.NeedBotCheck}
	case "insist":
		return choice.Decision{Insist: true}
	case protocol.OpFill:
		d := choice.Decision{Op: op}
		for _, f := range st.Fields {
			d.Actions = append(d.Actions, protocol.Action{Op: op, Target: protocol.Target{Ref: f.Ref}, Text: f.Text})
		}
		if st.Enter {
			d.Actions = append(d.Actions, protocol.Action{Op: protocol.OpPress, Target: d.Actions[len(d.Actions)-1].Target, Key: "Enter"})
		}
		return d
	default:
		return choice.Act(st.action())
	}
}

// action takes from the step only what its operation reads.
func (st step) action() protocol.Action {
	a := protocol.Action{Op: protocol.Op(st.Op), Target: protocol.Target{Ref: st.Ref}}
	spot := func(x, y float64) *protocol.Spot { return &protocol.Spot{X: x / 1000, Y: y / 1000} }
	switch a.Op {
	case "double_click":
		a.Op, a.Count = protocol.OpClick, 2
	case "right_click":
		a.Op, a.Button = protocol.OpClick, "right"
	case "append":
		a.Op, a.Text, a.Append = protocol.OpFill, st.Text, true
	case "replace":
		a.Op, a.Text, a.Replace = protocol.OpFill, st.Text, st.Old
	case "fill_secret":
		a.Op, a.Secret = protocol.OpFill, cmp.Or(st.Name, "?")
	case "click_at":
		a.Op, a.At = protocol.OpClick, spot(st.X, st.Y)
	case "wheel_up", "wheel_down":
		a.Op, a.At, a.Direction = protocol.OpWheel, spot(st.X, st.Y), strings.TrimPrefix(st.Op, "wheel_")
	case "drag_at":
		a.Op, a.At, a.To, a.ToAt = protocol.OpDrag, spot(st.X, st.Y), a.Target, spot(st.ToX, st.ToY)
	case protocol.OpDrag:
		a.To.Ref = st.To
	case protocol.OpSelect:
		a.Options = []string{st.Option}
	case protocol.OpUpload:
		a.Files = []string{st.File}
	case protocol.OpPress:
		a.Key = st.Key
	case protocol.OpScroll:
		a.Direction = st.Direction
	case protocol.OpOpen:
		a.URL = st.URL
	case protocol.OpAccept, protocol.OpType:
		a.Text = st.Text
	case protocol.OpSwitch, protocol.OpCloseTab:
		a.Tab = st.Tab
	}
	return a
}
