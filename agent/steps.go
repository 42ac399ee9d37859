package agent

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"errand/agent/internal/choice"
	"errand/agent/internal/nomodel/words"
	"errand/agent/record"
	"errand/internal/mask"
	"errand/internal/texts"
	"errand/protocol"
)

// byErrand is the By of a step that the loop took itself.
const byErrand = "errand"

// record adds a step to the run and to its log, and reports the progress.
func (r *run) record(t *turn, past choice.Past, picture []byte) error {
	step, usage := &past.Step, r.usage()
	step.Summary, step.Reason, step.Why = r.mask(step.Summary), r.mask(step.Reason), r.mask(t.decision.Why)
	step.By, step.URL, step.Climb = cmp.Or(t.decision.By, r.memory.chooser, r.chooser.Name()), t.Page.URL, t.climb
	if step.By == byErrand && step.Op == protocol.OpReload {
		// It comes between a claim and its check, which is the step that cost the tokens.
		usage.InputTokens, usage.OutputTokens = r.mark.InputTokens, r.mark.OutputTokens
	}
	step.Tokens = usage.InputTokens + usage.OutputTokens - r.mark.InputTokens - r.mark.OutputTokens
	step.Millis, r.mark = usage.Millis-r.mark.Millis, usage
	if step.By != byErrand || past.Action.Target.Ref != "" || step.Op == protocol.OpAsk {
		step.Choices = choices(t.Page.Controls, past.Action)
	}
	if step.Receipt != nil {
		step.Receipt = r.maskReceipt(*step.Receipt)
	}
	r.history = append(r.history, past)

	if t.Picture != nil && t.climb != nil {
		picture = t.Picture
	}
	scene := record.Scene{Title: t.Page.Title, Text: r.mask(t.Page.Text), Omitted: t.Page.Omitted, Withheld: choices(t.Withheld, protocol.Action{}), Notes: t.Page.Notes}
	err := r.log.Step(*step, scene, picture)
	r.progress()
	return err
}

func choices(controls []protocol.Control, a protocol.Action) []protocol.Choice {
	var all []protocol.Choice
	for _, c := range controls {
		all = append(all, protocol.Choice{Ref: c.Ref, Role: c.Role, Name: c.Name, Context: c.Context, Picked: c.Ref == a.Target.Ref || c.Ref == a.To.Ref})
	}
	return all
}

// illustrate takes a step's picture for the record, with its target marked. A step can do without one.
func (r *run) illustrate(ctx context.Context, t *turn, a protocol.Action) []byte {
	if r.log == nil || t.View == nil || t.Picture != nil || t.Page.Dialog != nil || a.Op == protocol.OpWait {
		return nil
	}
	var shot protocol.Shot
	if c, ok := t.Control(a.Target.Ref); ok {
		shot.Marks = []protocol.Ref{c.Ref}
		if c.Is(protocol.StateOffscreen) {
			shot.Crop, shot.Margin = c.Ref, 400
		}
	}
	picture, _ := r.browser.Picture(ctx, shot)
	return picture.JPEG
}

func (r *run) usage() protocol.Usage {
	usage := r.state.Usage
	usage.Millis = r.clock.elapsed().Milliseconds()
	return usage
}

// snapshot returns the run as it stands. Later steps do not change it.
func (r *run) snapshot() protocol.Run {
	run := r.state
	facts := r.ledger.Facts()
	run.Usage, run.Proof.Found, run.Proof.Sent = r.usage(), facts.Found, facts.Sent
	run.Steps = make([]protocol.Step, len(r.history))
	for i, past := range r.history {
		if run.Steps[i] = past.Step; !r.config.StepChoices {
			run.Steps[i].Choices = nil
		}
	}
	return run
}

// stored returns the run as its record holds it.
func (r *run) stored() protocol.Run {
	run := r.snapshot()
	run.Task, run.Reason, run.Answer = r.mask(run.Task), r.mask(run.Reason), r.mask(run.Answer)
	return run
}

func (r *run) progress() {
	if r.config.Progress != nil {
		r.config.Progress(r.snapshot())
	}
}

// masked stands for a password or a code that the person gave in so many words.
const masked = "••••"

func (r *run) mask(text string) string { return r.private.Text(text) }

// maskReceipt masks what repeats typed text. Names and addresses stay, since the choosers go by them.
func (r *run) maskReceipt(receipt protocol.Receipt) *protocol.Receipt {
	receipt.Value, receipt.Detail = r.mask(receipt.Value), r.mask(receipt.Detail)
	if receipt.Control != nil {
		control := *receipt.Control
		control.Value, receipt.Control = r.mask(control.Value), &control
	}
	for _, lines := range []*[]string{&receipt.Sent, &receipt.Confirmed, &receipt.Inspect} {
		*lines = mask.All(r.private, *lines)
	}
	return &receipt
}

// summary says in plain words what an action sets out to do.
func (r *run) summary(t *turn, a protocol.Action) string {
	c, _ := t.Control(a.Target.Ref)
	what := name(c)
	if a.Text != "" && (c.Is(protocol.StatePassword) || words.Private.In(words.Split(c.Name))) && !r.private.Has(a.Text) {
		r.private.Add(a.Text)
	}
	if a.At != nil {
		what = fmt.Sprintf("at %.0f%%, %.0f%% of %s", a.At.X*100, a.At.Y*100, what)
	}
	switch a.Op {
	case protocol.OpFill:
		if a.Secret != "" {
			return fmt.Sprintf("Type the secret %s into %s", quoted(a.Secret), what)
		}
		return edit(a, quoted(r.mask(a.Text)), what)
	case protocol.OpType:
		return fmt.Sprintf("Type %s at the caret in %s", quoted(r.mask(a.Text)), what)
	case protocol.OpSelect:
		return fmt.Sprintf("Select %s in %s", quoted(strings.Join(a.Options, ", ")), what)
	case protocol.OpUpload:
		return fmt.Sprintf("Upload %s to %s", quoted(filepath.Base(strings.Join(a.Files, ", "))), what)
	case protocol.OpDrag:
		if to, _ := t.Control(a.To.Ref); a.At == nil {
			return fmt.Sprintf("Drag %s to %s", what, name(to))
		}
	case protocol.OpPress:
		if c.Ref == "" {
			return "Press " + texts.Clip(a.Key, 40)
		}
		return fmt.Sprintf("Press %s in %s", texts.Clip(a.Key, 40), what)
	case protocol.OpScroll:
		return "Scroll " + cmp.Or(texts.Clip(a.Direction, 10), "to "+what)
	case protocol.OpOpen:
		return "Open " + texts.Clip(a.URL, 200)
	case protocol.OpAccept, protocol.OpDismiss:
		if what = "the dialog"; t.Page.Dialog != nil {
			what += " " + quoted(t.Page.Dialog.Message)
		}
	case protocol.OpClick:
		if a.Count == 2 {
			return "Double-click " + what
		} else if a.Button == "right" {
			return "Right-click " + what
		}
	case protocol.OpBack, protocol.OpForward:
		return "Go " + string(a.Op)
	case protocol.OpReload, protocol.OpWait:
		what = map[protocol.Op]string{protocol.OpReload: "the page", protocol.OpWait: "for the page"}[a.Op]
	case protocol.OpSwitch:
		return "Switch to another tab"
	case protocol.OpCloseTab:
		return "Close a tab"
	}
	return strings.ToUpper(string(a.Op[:1])) + string(a.Op[1:]) + " " + what
}

func edit(a protocol.Action, text, field string) string {
	switch {
	case a.Append:
		return fmt.Sprintf("Add %s to the end of %s", text, field)
	case a.Replace != "":
		return fmt.Sprintf("Replace %s with %s in %s", quoted(a.Replace), text, field)
	}
	return fmt.Sprintf("Type %s into %s", text, field)
}

func name(c protocol.Control) string {
	what := quoted(cmp.Or(c.Name, c.Text))
	if c.Name+c.Text == "" {
		what = "a nameless " + cmp.Or(c.Role, "control")
	}
	if c.Context != "" {
		what += " (" + texts.Clip(c.Context, 60) + ")"
	}
	return what
}

func quoted(text string) string { return "“" + texts.Clip(text, 120) + "”" }
