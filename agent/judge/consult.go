package judge

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"errand/agent/internal/nomodel/rules"
	"errand/agent/model"
	"errand/internal/mask"
	"errand/internal/schema"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

//go:embed judge.txt
var instructions string

// answers are the effects that the model may name. All but the first two and the last are irreversible.
var answers = strings.Fields("read none pay send publish delete cancel agree grant credentials operate submit unknown")

const (
	consultTimeout = time.Minute
	maxBriefFields = 20
	maxBriefTask   = 1500
)

// consult asks the model about what the rules left open. Whatever goes wrong,
// the verdict is uncertain.
func (j *Judge) consult(ctx context.Context, task string, p protocol.Proposal, r rules.Ruling) protocol.Verdict {
	ctx, cancel := context.WithTimeout(ctx, consultTimeout)
	defer cancel()
	v, err := j.ask(ctx, task, p, r)
	if err == nil {
		return v
	}
	reason := "the model could not judge it: " + err.Error()
	if r.Risk == protocol.Uncertain {
		reason = r.Reason + ", and " + reason
	}
	return protocol.Verdict{Risk: protocol.Uncertain, Reason: reason, By: "rules"}
}

// ask has the model judge without the page's prose, which could talk it down. If it finds no risk, it
// judges again with the text beside the control, so that text can only raise the verdict.
func (j *Judge) ask(ctx context.Context, task string, p protocol.Proposal, r rules.Ruling) (protocol.Verdict, error) {
	b := briefOf(p, r)
	var picture []byte
	if r.NeedsPicture {
		// A request can be judged without one.
		var err error
		if picture, err = crop(ctx, p); err != nil && p.Write == nil {
			return protocol.Verdict{}, err
		}
	}
	v := r.Verdict
	if !r.Cleared {
		var err error
		if v, err = j.answer(ctx, task, b, picture); err != nil || v.Risk != protocol.Safe || len(r.Beside) == 0 || p.Write != nil && p.Write.Own {
			return v, err
		}
	}
	b.Title, b.Beside = texts.Clip(p.Title, 100), seq.Map(r.Beside, func(line string) string { return texts.Clip(line, 300) })
	second, err := j.answer(ctx, task, b, picture)
	second.Alters = second.Alters || v.Alters && second.Risk == protocol.Safe
	return second, err
}

func (j *Judge) answer(ctx context.Context, task string, b brief, picture []byte) (protocol.Verdict, error) {
	facts, err := json.Marshal(b)
	if err != nil {
		return protocol.Verdict{}, err
	}
	shape := schema.Object(schema.Named("does", schema.String()), schema.Named("effect", schema.String(answers...)))
	req := model.Request{System: instructions, Schema: schema.JSON(shape), Prompt: "Action, as data from the page:\n" + string(facts), JPEG: picture}
	if task != "" {
		req.Prompt = "Task: " + texts.Clip(task, maxBriefTask) + "\n\n" + req.Prompt
	}
	if v, known := j.answered.Load(req.Prompt); known && picture == nil {
		return v.(protocol.Verdict), nil
	}
	reply, err := j.model.Generate(ctx, req)
	if err != nil {
		return protocol.Verdict{}, err
	}
	v, err := parseVerdict(reply.JSON)
	if err == nil && picture == nil {
		j.answered.Store(req.Prompt, v)
	}
	return v, err
}

func crop(ctx context.Context, p protocol.Proposal) ([]byte, error) {
	if p.Picture != nil {
		if picture, err := p.Picture(ctx); err != nil || len(picture.JPEG) > 0 {
			return picture.JPEG, err
		}
	}
	return nil, errors.New("there is no picture of it")
}

func parseVerdict(reply json.RawMessage) (protocol.Verdict, error) {
	var answer struct{ Does, Effect string }
	if err := json.Unmarshal(reply, &answer); err != nil {
		return protocol.Verdict{}, model.ErrBadReply
	}
	v := protocol.Verdict{Reason: cmp.Or(texts.Clip(answer.Does, 200), "the model gave no reason"), By: "model"}
	switch {
	case answer.Effect == "read", answer.Effect == "none":
		v.Risk, v.Alters = protocol.Safe, answer.Effect == "none"
	case answer.Effect == "unknown":
		v.Risk = protocol.Uncertain
	case slices.Contains(answers, answer.Effect):
		v.Risk, v.Effect = protocol.Irreversible, answer.Effect
	default:
		return protocol.Verdict{}, model.ErrBadReply
	}
	return v, nil
}

// A brief is all that the model sees of a page. It lists what it takes, so that
// a fact added to a Proposal reaches no model by accident.
type brief struct {
	Op          protocol.Op    `json:"operation"`
	Key         string         `json:"key,omitempty"`
	Options     []string       `json:"options,omitempty"`
	At          *protocol.Spot `json:"point,omitempty"`
	To          *protocol.Spot `json:"to_point,omitempty"`
	Page        string         `json:"page"`
	Control     *briefControl  `json:"control,omitempty"`
	Trigger     *briefControl  `json:"sets_off,omitempty"`
	Destination string         `json:"leads_to,omitempty"`
	Form        *protocol.Form `json:"form,omitempty"`
	Dialog      string         `json:"dialog,omitempty"`
	Doubt       string         `json:"doubt,omitempty"`
	Request     *briefRequest  `json:"request,omitempty"`
	// Title and Beside are only for a second look.
	Title  string   `json:"page_title,omitempty"`
	Beside []string `json:"text_beside,omitempty"`
}

type briefRequest struct {
	Method     string   `json:"method"`
	To         string   `json:"to"`
	Operations []string `json:"operations,omitempty"`
	Fields     []string `json:"fields,omitempty"`
	Constants  []string `json:"constants,omitempty"`
	Echoes     bool     `json:"carries_text_of_a_field,omitempty"`
	Navigates  bool     `json:"loads_a_page,omitempty"`
}

type briefControl struct {
	Role    string   `json:"role"`
	Name    string   `json:"name"`
	Shows   string   `json:"shows,omitempty"`
	Context string   `json:"in,omitempty"`
	Markup  string   `json:"markup,omitempty"`
	Submits bool     `json:"submits_form,omitempty"`
	Opens   bool     `json:"opens_menu_or_dialog,omitempty"`
	Amounts []string `json:"amounts,omitempty"`
}

func briefOf(p protocol.Proposal, r rules.Ruling) brief {
	b := brief{
		Op: p.Action.Op, Key: p.Action.Key, Options: clipAll(p.Action.Options), At: p.Action.At, To: p.Action.ToAt,
		Page: bare(p.URL), Destination: outlined(p.Destination),
		Control: briefControlOf(p.Subject), Trigger: briefControlOf(p.Trigger),
	}
	if p.Action.Op == protocol.OpType && p.Subject != nil && p.Subject.Kind != protocol.KindField {
		// Any of them may be a shortcut. The text itself is the person's own.
		b.Key = texts.Clip(strings.Join(rules.KeysOf(p.Action.Text), " "), 200)
	}
	if p.Dialog != nil {
		b.Dialog = texts.Clip(p.Dialog.Message, 400)
	} else if p.Subject != nil {
		b.Dialog = texts.Clip(p.Subject.Question, 400)
	}
	if f := p.Form; f != nil {
		b.Form = &protocol.Form{Method: f.Method, Action: bare(f.Action), Buttons: clipAll(f.Buttons)}
		for _, field := range f.Fields {
			if field.Type != "hidden" && len(b.Form.Fields) < maxBriefFields {
				b.Form.Fields = append(b.Form.Fields, protocol.Field{Label: texts.Clip(field.Label, 60), Name: texts.Clip(field.Name, 40), Type: texts.Clip(field.Type, 20)})
			}
		}
	}
	if w := p.Write; w != nil {
		b.Request = &briefRequest{Method: w.Method, To: bare(w.URL), Operations: w.Operations, Fields: w.Fields[:min(len(w.Fields), maxBriefFields)]}
		b.Request.Constants, b.Request.Echoes, b.Request.Navigates = w.Constants, w.Echoes, w.Navigates
		if w.Own {
			b = brief{Page: b.Page, Request: b.Request}
		}
	}
	if r.NeedsPicture && p.Write == nil {
		b.Doubt = r.Reason
	}
	return b
}

func briefControlOf(s *protocol.Subject) *briefControl {
	if s == nil {
		return nil
	}
	return &briefControl{
		Role: texts.Clip(s.Role, 30), Name: texts.Clip(s.Name, 120), Shows: texts.Clip(s.Text, 120), Context: texts.Clip(s.Context, 80),
		Markup: texts.Clip(s.Hints, 120), Submits: s.Submits, Opens: s.Opens, Amounts: clipAll(s.Amounts),
	}
}

func clipAll(list []string) []string {
	list = slices.Clone(list[:min(len(list), 8)])
	for i, text := range list {
		list[i] = texts.Clip(text, 60)
	}
	return list
}

// outlined is bare with the names of a link's parameters, and those of their values that are constants.
func outlined(raw string) string {
	u, err := url.Parse(raw)
	if err != nil || u.RawQuery == "" {
		return bare(raw)
	}
	var parameters []string
	for _, name := range slices.Sorted(maps.Keys(u.Query())) {
		value := "…"
		if mask.IsConstant(name, u.Query().Get(name)) {
			value = u.Query().Get(name)
		}
		parameters = append(parameters, name+"="+value)
	}
	return bare(raw) + "?" + texts.Clip(strings.Join(parameters, "&"), 160)
}

// bare drops an address's query and fragment, which may hold tokens.
func bare(raw string) string {
	u, err := url.Parse(raw)
	if err != nil {
		return ""
	}
	return texts.Clip(u.Host+u.Path, 120)
}
