package prompt

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// The most that one reply may hold.
const (
	maxSteps     = 40
	maxAnswer    = 4000
	maxChecklist = 12
	maxMemory    = 600
)

type reply struct {
	Why, Memory  string
	Checklist    []string
	Changes      bool
	Ticked, Keep []int
	Steps        []step
}

// A step has the properties of every form.
type step struct {
	Op                   string
	Ref, To              protocol.Ref
	Text, Old, Direction string
	Enter                bool
	X, Y                 float64
	ToX                  float64 `json:"to_x"`
	ToY                  float64 `json:"to_y"`
	Tab                  protocol.TabID
	Part                 int
	Lines                []int
	Data                 json.RawMessage
}

// decode turns a reply into decisions. It trusts no server to have enforced the schema; the plan and the loop check the targets.
func decode(text json.RawMessage, s choice.Situation, lines numbered) (decisions []choice.Decision, _ error) {
	var r reply
	if err := json.Unmarshal(text, &r); err != nil {
		return nil, choice.Invalidf("the reply does not follow the schema: %v", err)
	}
	if len(r.Steps) == 0 || len(r.Steps) > maxSteps {
		return nil, choice.Invalidf("a reply takes 1 to %d steps", maxSteps)
	}
	notes, err := r.notes(s, lines)
	if err != nil {
		return nil, err
	}
	for _, st := range r.Steps {
		d, err := st.decode(s, lines, &notes)
		if err != nil {
			return nil, err
		}
		d.Pictured = s.Picture != nil
		// What follows a step that shows the model something, or ends its turn, was written too early.
		if decisions = append(decisions, d); len(d.Actions) == 0 && d.Op != protocol.OpCollect {
			break
		}
	}
	if first := &decisions[0]; first.Op == opConfirm {
		// The model has read this question.
		if first.Op = protocol.OpClick; s.Page.Dialog != nil {
			*first = choice.Act(protocol.Action{Op: protocol.OpAccept})
		}
	}
	decisions[0].Why, decisions[0].Notes = texts.Clip(r.Why, 300), notes
	return decisions, nil
}

func (r reply) notes(s choice.Situation, lines numbered) (ledger.Notes, error) {
	kept, err := lines.quotes(r.Keep)
	checklist := seq.Map(r.Checklist[:min(len(r.Checklist), maxChecklist)], func(item string) string { return texts.Clip(item, 160) })
	noted := s.Ledger.Noted()
	kept = ledger.Distinct(slices.Concat(noted, kept))[len(noted):]
	return ledger.Notes{Checklist: checklist, Changes: r.Changes, Ticked: r.Ticked, Memory: texts.Clip(r.Memory, maxMemory), Kept: kept}, err
}

// decode returns a step's decision. The lines that it counts are added to those kept.
func (st step) decode(s choice.Situation, lines numbered, notes *ledger.Notes) (choice.Decision, error) {
	switch {
	case !slices.ContainsFunc(forms(s.Schema), func(f form) bool { return slices.Contains(f.ops, st.Op) }):
		return choice.Decision{}, choice.Invalidf("there is no operation %.40q", st.Op)
	case st.Op == "replace" && st.Old == "":
		return choice.Decision{}, choice.Invalid("replace needs the old text")
	case st.Ref == wholePage:
		st.Ref = ""
	}
	quotes, err := lines.quotes(st.Lines)
	if err != nil {
		return choice.Decision{}, err
	}
	sums := sums{Situation: s, lines: lines, quotes: quotes, notes: notes}
	if st.Text, err = sums.fillIn(st.Text); err != nil {
		return choice.Decision{}, err
	}
	d := st.decision(s.Waits)
	// The model points into the picture, which may show only a part of the control.
	for _, a := range d.Actions {
		for _, spot := range []*protocol.Spot{a.At, a.ToAt} {
			if spot != nil {
				*spot = s.Shown.Spot(*spot)
			}
		}
	}
	d.Quotes, d.Numbers = quotes, sums.results
	return d, nil
}

func (st step) decision(waits choice.Waits) choice.Decision {
	switch op := protocol.Op(st.Op); op {
	case protocol.OpFind, protocol.OpGiveUp:
		return choice.Decision{Op: op, Text: texts.Clip(st.Text, 500)}
	case protocol.OpRead:
		return choice.Decision{Op: op, Reads: st.Ref, Part: max(st.Part, 1)}
	case "read_file":
		return choice.Decision{Op: protocol.OpRead, FileName: cmp.Or(st.Text, choice.NewestFile), Part: max(st.Part, 1)}
	case "look_page":
		return choice.Decision{Op: protocol.OpLook, Part: max(st.Part, 1)}
	case protocol.OpLook:
		return choice.Decision{Op: op, Surface: st.Ref, Text: texts.Clip(st.Text, 200)}
	case protocol.OpAsk:
		return choice.Decision{Op: op, Need: protocol.NeedValue, Text: texts.Clip(st.Text, 500)}
	case protocol.OpCollect:
		return choice.Decision{Op: op, Data: st.Data}
	case protocol.OpDone, "unproven":
		return choice.Decision{Op: protocol.OpDone, Unproven: op != protocol.OpDone, Text: texts.Cut(st.Text, maxAnswer)}
	case opConfirm:
		return choice.Decision{Op: op, Actions: []protocol.Action{{Op: protocol.OpClick, Target: protocol.Target{Ref: st.Ref}}}}
	case protocol.OpWait:
		return choice.Wait(waits.Model)
	case "wait_gone":
		return choice.Act(protocol.Action{Op: protocol.OpWait, Gone: st.Text, Seconds: 6 * waits.Model})
	case "sign_in":
		return choice.Decision{Op: protocol.OpAsk, Need: protocol.NeedLogin}
	case "bot_check":
		return choice.Decision{Op: protocol.OpAsk, Need: protocol.NeedBotCheck}
	case "insist":
		return choice.Decision{Insist: true}
	}
	d := choice.Act(st.action())
	if st.Op == "fill" && st.Enter {
		d.Actions = append(d.Actions, protocol.Action{Op: protocol.OpPress, Target: d.Actions[0].Target, Key: "Enter"})
	}
	return d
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
		a.Op, a.Secret = protocol.OpFill, cmp.Or(st.Text, "?")
	case "click_at", "hover_at":
		a.Op, a.At = protocol.Op(strings.TrimSuffix(st.Op, "_at")), spot(st.X, st.Y)
	case "wheel_up", "wheel_down":
		a.Op, a.At, a.Direction = protocol.OpWheel, spot(st.X, st.Y), strings.TrimPrefix(st.Op, "wheel_")
	case "drag_at":
		a.Op, a.At, a.To, a.ToAt = protocol.OpDrag, spot(st.X, st.Y), a.Target, spot(st.ToX, st.ToY)
	case protocol.OpDrag:
		a.To.Ref = st.To
	case protocol.OpSelect:
		a.Options = []string{st.Text}
	case protocol.OpUpload:
		a.Files = []string{st.Text}
	case protocol.OpPress:
		a.Key = st.Text
	case protocol.OpScroll:
		a.Direction = st.Direction
	case protocol.OpOpen:
		a.URL = st.Text
	case protocol.OpFill, protocol.OpAccept, protocol.OpType:
		a.Text = st.Text
	case protocol.OpSwitch, protocol.OpCloseTab:
		a.Tab = st.Tab
	}
	return a
}
