package door

import (
	"cmp"
	"context"
	"slices"
	"time"
	"unicode/utf8"

	"errand/host/internal/door/aim"
	"errand/host/internal/door/internal/input"
	"errand/protocol"
)

// pasteLimit is how long an editor has to show text that it was handed.
const pasteLimit = time.Second

var errChanged = protocol.ReasonStale.Errorf("the field's text changed as it was being edited; read it again")

// edits reports whether the action is a fill that keeps part of the field's text.
func (a *attempt) edits() bool { return a.action.Append || a.action.Replace != "" }

// planEdit refuses an edit that cannot be made, as far as that shows before the field has the focus.
func (a *attempt) planEdit(ctx context.Context) error {
	f := &a.field
	if err := a.target.Node.Call(ctx, &f.plan, "planField"); err != nil {
		return err
	}
	switch {
	case f.plan.Method == "step":
		return protocol.ReasonUnsuitable.Errorf("%s holds no text to add to or to replace a part of", describe(a.target.Control))
	case f.plan.Concealed && a.action.Replace != "":
		return protocol.ReasonUnsuitable.Errorf("a password or a secret is not searched; fill the field whole")
	}
	if err := a.target.Node.Call(ctx, &f.before, "heldText"); err != nil || f.before.Ask {
		return err
	}
	return a.planSplice(ctx)
}

// planSplice works out the edit from what the field holds, and has the page check that the field takes the result.
func (a *attempt) planSplice(ctx context.Context) (err error) {
	f := &a.field
	if !f.before.Whole {
		return protocol.ReasonUnsuitable.Errorf("the editor does not give its whole text, so the rest could not be shown to be kept; put the caret there and use type")
	}
	if f.splice, err = spliceFor(f.before.Text, a.action.Replace, f.text, a.secrets); err != nil || f.plan.Editor {
		return err
	}
	return a.target.Node.Call(ctx, &f.plan, "planFill", f.splice.result())
}

// edit makes the edit in the focused field. What it holds is read again, since a field may show other text once it has the focus.
func (a *attempt) edit(ctx context.Context) error {
	f := &a.field
	if err := a.planSplice(ctx); err != nil {
		return err
	}
	if f.want = f.splice.result(); f.want == f.before.Text {
		a.checked("the edit changes nothing")
		return nil
	}
	if f.plan.Rewritten {
		f.text = f.want
		return a.enterText(ctx)
	}
	if a.action.Secret != "" {
		if err := a.target.Node.Call(ctx, nil, "concealField"); err != nil {
			return err
		}
	}
	if f.before.By == byKeys {
		return a.spliceByKeys(ctx, f.splice)
	}
	inLink, err := a.selectSpan(ctx, f.splice)
	switch s := f.splice; {
	case err != nil:
		return err
	case inLink && len(s.text) > 0 && s.end-s.start > 1:
		return a.spliceInLink(ctx, s)
	case f.before.By == byMarkup && slices.Contains(s.text, '\n'):
		return a.spliceLines(ctx, s)
	default:
		return a.overwrite(ctx, s.text)
	}
}

func (a *attempt) selectSpan(ctx context.Context, s splice) (inLink bool, err error) {
	node := a.target.Node
	if err := node.Call(ctx, &inLink, "selectSpan", string(s.old), units(s.old[:s.start]), units(s.old[:s.end])); err != nil {
		return false, err
	}
	// An editor hears of the new selection a moment later.
	return inLink, aim.NextFrame(ctx, node)
}

// spliceInLink types inside the old words and then removes them, since what is typed at the edge of a link lands outside it.
func (a *attempt) spliceInLink(ctx context.Context, s splice) error {
	inside, grown := s.start+1, len(s.text)
	for _, part := range []splice{
		{span: span{inside, inside}, text: s.text},
		{span: span{inside + grown, s.end + grown}},
		{span: span{s.start, inside}},
	} {
		part.old = s.old
		if _, err := a.selectSpan(ctx, part); err != nil {
			return err
		}
		if err := a.overwrite(ctx, part.text); err != nil {
			return err
		}
		s.old = []rune(part.result())
	}
	return nil
}

// spliceLines enters several lines in a rich editor, which may lose track of its caret as it makes them blocks.
func (a *attempt) spliceLines(ctx context.Context, s splice) error {
	if err := a.overwrite(ctx, s.text); err != nil {
		return err
	}
	end := s.start + len(s.text)
	if aim.NextFrame(ctx, a.target.Node) == nil {
		_, _ = a.selectSpan(ctx, splice{old: []rune(s.result()), span: span{end, end}}) // reading back says if the text differs
	}
	return nil
}

func (a *attempt) spliceByKeys(ctx context.Context, s splice) error {
	selected, err := a.selectByKeys(ctx, s.old, s.span)
	if err != nil {
		return err
	}
	if selected != s.span && !a.field.before.Code {
		_ = a.move(ctx, input.Bottom(), 1) // so that the next key does not replace the selection
		return protocol.ReasonUnsuitable.Errorf("the editor's keys do not select just that text, and typing more of it again would lose its formatting")
	}
	return a.overwrite(ctx, s.widened(selected).text)
}

// overwrite puts text in place of the selection.
func (a *attempt) overwrite(ctx context.Context, text []rune) error {
	if len(text) == 0 {
		a.sent("Backspace, on the selected text")
		return a.typeKey(ctx, input.Backspace)
	}
	defer a.sent("%s, and no Enter", counted(len(text), "character", "characters"))
	return a.enterAtCaret(ctx, text)
}

// enterAtCaret enters text in place of the selection. A code editor gets it as a paste, which it neither indents nor completes.
func (a *attempt) enterAtCaret(ctx context.Context, text []rune) error {
	f := &a.field
	if f.before.Code && (f.before.Whole || f.before.Ask) && len(text) > 0 {
		err := a.piece(ctx, func() error { return a.target.Node.Call(ctx, &f.pasted, "pasteText", string(text)) })
		if err != nil || f.pasted {
			return err
		}
	}
	keepsText := a.edits() || a.action.Op == protocol.OpType
	if keepsText && f.before.By == byMarkup && slices.Contains(text, '\n') {
		// A last key could land anywhere, since the editor may lose track of its caret.
		return a.insert(ctx, text)
	}
	if a.edits() && !f.plan.Editor && f.plan.Method == "insert" {
		// A page that rewrites the value sends the caret to the end, where a last letter would then land. Shift wakes its key listeners as well.
		if err := a.insert(ctx, text); err != nil {
			return err
		}
		return a.typeKey(ctx, input.ShiftAlone)
	}
	return a.typeText(ctx, text)
}

// confirmWhole holds all of the field's text to what it should now be.
func (a *attempt) confirmWhole(ctx context.Context, proof string) error {
	f := &a.field
	now, err := a.readWholeAgain(ctx)
	if err == nil && f.pasted && now.Text == f.before.Text && now.Text != f.want {
		_ = a.target.Node.Document.Call(ctx, nil, "nextChange", pasteLimit.Milliseconds())
		now, err = a.readWhole(ctx)
	}
	if err != nil || !now.Whole {
		why := cmp.Or(err, protocol.ReasonValueDiffers.Errorf("the editor gave only part of it"))
		return protocol.ReasonValueDiffers.Errorf("the text was entered, but the field's whole text could not be read back: %v", why)
	}
	want, got := f.want, now.Text
	if now.By == byMarkup {
		// The browser keeps blanks from collapsing by making some of them non-breaking.
		want, got = plainBlanks(want), plainBlanks(got)
	}
	a.showValue(got)
	switch {
	case want == got:
		a.proved("%s", proof)
	case !f.plan.Editor && f.plan.Method != "insert" && compare(want, got, false) != different:
		a.proved("%s, in the field's own format", proof)
	case a.conceals():
		return protocol.ReasonValueDiffers.Errorf("the field reads back other text")
	default:
		return protocol.ReasonValueDiffers.Errorf("the field reads back other text: %s", firstDifference(masked(a.secrets, want), masked(a.secrets, got)))
	}
	return nil
}

// countReplaced says in the receipt how much text the fill removed.
func (a *attempt) countReplaced() {
	f := a.field
	switch {
	case f.plan.Concealed || !a.delivered:
	case a.edits():
		a.receipt.Replaced = utf8.RuneCountInString(plainBreaks(a.action.Replace))
	case f.before.Whole:
		a.receipt.Replaced = utf8.RuneCountInString(f.before.Text)
	case f.before.Text != "":
		a.inspect("the editor did not give its whole text, so it is not known how much was replaced")
	}
}
