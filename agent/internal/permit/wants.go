package permit

import (
	"context"
	_ "embed"
	"encoding/json"
	"slices"

	"errand/agent/judge"
	"errand/agent/model"
	"errand/internal/gate"
	"errand/internal/schema"
)

//go:embed wants.txt
var wantsInstructions string

// wants is what the judge's model takes the task to ask for.
type wants struct {
	Effects    []string `json:"effects"`
	NamesPrice string   `json:"names_price"`
}

// askedInOtherWords reports whether the task asks for an action although it names no such effect, as "get me the earliest table" does.
// If it does name the effect, the rules have already held the action to what it says, and their no stands.
func (p *Policy) askedInOtherWords(ctx context.Context, d *gate.Decision) bool {
	effects, named := p.Admits(p.Task, d.Proposal, d.Verdict, false), judge.Effects(p.Task)
	if p.JudgeModel == nil || len(effects) == 0 || slices.ContainsFunc(effects, func(effect string) bool { return includes(named, effect) }) {
		return false
	}
	w := p.taskWants(ctx)
	if w.NamesPrice != "no" && p.Admits(p.Task, d.Proposal, d.Verdict, true) == nil {
		return false
	}
	return !slices.ContainsFunc(effects, func(effect string) bool { return !includes(w.Effects, effect) })
}

// includes reports whether to ask for some effects is to ask for this one. A bare "Submit" may be the last step of any.
func includes(asked []string, effect string) bool {
	return slices.Contains(asked, effect) || effect == "submit" && len(asked) > 0
}

// taskWants asks once in a run. The model is shown the task alone, so that no page has a say in the answer.
func (p *Policy) taskWants(ctx context.Context) wants {
	if p.wants != nil {
		return *p.wants
	}
	effect := schema.String("pay", "send", "publish", "delete", "cancel", "agree", "operate", "submit")
	shape := schema.Object(schema.Named("effects", schema.Array(effect)), schema.Named("names_price", schema.String("yes", "no")))
	reply, err := p.JudgeModel.Generate(ctx, model.Request{System: wantsInstructions, Prompt: p.Ledger.Mask("Task: " + p.Task), Schema: schema.JSON(shape)})
	var w wants
	if err != nil || json.Unmarshal(reply.JSON, &w) != nil {
		return wants{}
	}
	p.wants = &w
	return w
}
