package door

import (
	"context"
	"time"
	"unicode"
	"unicode/utf8"

	"errand/host/internal/door/aim"
	"errand/host/internal/door/internal/input"
	"errand/internal/texts"
	"errand/protocol"
)

const (
	// mostKeys is how much of a text is typed key by key. What comes before that is inserted in one piece.
	mostKeys = 100
	// longestShown is how many characters of a value a receipt holds.
	longestShown = 300
	// suggestionLimit is how long a combobox has to show its suggestions.
	suggestionLimit = 700 * time.Millisecond
)

// A field is what is known of the control that is being filled.
type field struct {
	text string
	// before is what it held, and want what all of it should hold afterwards.
	before holding
	want   string
	splice splice
	slide  slide
	// pasted says that an editor took the text as a paste.
	pasted bool

	plan struct {
		// Method is "type" (key by key), "insert" (in one piece), "set" (a date, a colour) or "step" (a slider).
		Method string `json:"method"`
		// Boxes counts the one-character boxes that the text is spread over.
		Boxes     int  `json:"boxes"`
		Concealed bool `json:"concealed"`
		Editor    bool `json:"editor"`
		Suggests  bool `json:"suggests"`
		// Rewritten says that a part of it cannot be selected, so an edit fills it whole.
		Rewritten bool `json:"rewritten"`
	}
	now struct {
		Value     string   `json:"value"`
		Chosen    []string `json:"chosen"`
		Checkable bool     `json:"checkable"`
		Checked   bool     `json:"checked"`
		Complaint string   `json:"complaint"`
	}
}

func (a *attempt) planFill(ctx context.Context) (err error) {
	node := a.target.Node
	if a.field.text = a.action.Text; a.action.Secret != "" {
		// The debugger gives a frame its address's origin. Only the document knows that it is sandboxed.
		var origin string
		if err := node.Document.Call(ctx, &origin, "origin"); err != nil {
			return err
		}
		if a.field.text, err = a.secrets.valueFor(a.action.Secret, origin); err != nil {
			return err
		}
		a.checked("its frame is of the secret's origin")
	}
	if a.edits() {
		return a.planEdit(ctx)
	}
	if err := node.Call(ctx, &a.field.plan, "planFill", a.field.text); err != nil || a.field.plan.Method != "step" {
		return err
	}
	return a.planSlide(ctx)
}

func (a *attempt) fill(ctx context.Context) error {
	if err := a.focus(ctx); err != nil {
		return err
	}
	before := a.delivered
	err := a.change(ctx)
	if err == nil && a.delivered && a.field.plan.Method != "set" && !a.field.pasted {
		_, err = a.guard.Check(ctx) // answered only after the last key's report
		err = ignoreGone(err)
	}
	if report, _ := a.guard.Report(ctx); report.Stopped != nil {
		if !a.delivered {
			return report.Stopped
		}
		return a.shortfall(report, before, err)
	}
	if a.countReplaced(); err != nil || a.field.plan.Method == "step" {
		return err
	}
	if a.readBack(ctx) != nil {
		return protocol.ReasonValueDiffers.Errorf("the text was typed, but the field was gone before it could be read back")
	}
	if a.field.plan.Suggests && a.field.text != "" {
		a.awaitOptions(ctx, suggestionLimit)
	}
	return nil
}

// change sends what takes the focused field from what it holds to what it should.
func (a *attempt) change(ctx context.Context) (err error) {
	if a.field.plan.Method == "step" {
		return a.slideTo(ctx)
	}
	if a.field.before, err = a.readWhole(ctx); err != nil {
		return err
	}
	if a.edits() {
		return a.edit(ctx)
	}
	a.field.want = plainBreaks(a.field.text)
	return a.enterText(ctx)
}

// ignoreGone drops an error that only says that the page has moved on.
func ignoreGone(err error) error {
	switch protocol.ReasonOf(err) {
	case protocol.ReasonFrameNavigated, protocol.ReasonDetached, protocol.ReasonDialogOpen:
		return nil
	}
	return err
}

// focus gives the target the focus, and lets the page answer to that.
func (a *attempt) focus(ctx context.Context) error {
	if err := a.target.Node.Call(ctx, nil, "takeFocus"); err != nil {
		return err
	}
	if err := aim.NextFrame(ctx, a.target.Node); err != nil {
		return err
	}
	if err := a.requireFocus(ctx); err != nil {
		return err
	}
	a.checked("it has the focus")
	return nil
}

func (a *attempt) requireFocus(ctx context.Context) error {
	check, err := a.guard.Check(ctx)
	switch {
	case err != nil:
		return err
	case check.Report.Stopped != nil:
		return check.Report.Stopped
	case check.Focus != "":
		return protocol.ReasonFocusLost.Errorf("the focus is on %s, not on the control", check.Focus)
	}
	return nil
}

func (a *attempt) enterText(ctx context.Context) error {
	plan, text := a.field.plan, []rune(a.field.text)
	if plan.Method == "set" {
		a.delivered = true
		a.sent("the value, with input and change events from a script")
		return a.target.Node.Call(ctx, nil, "setValue", a.field.text)
	}
	defer a.sent("%s, and no Enter", counted(len(text), "character", "characters"))
	if plan.Boxes <= 1 {
		if err := a.empty(ctx, 0); err != nil {
			return err
		}
		return a.enterAtCaret(ctx, text)
	}
	for box := range plan.Boxes {
		if err := a.empty(ctx, box); err != nil {
			return err
		}
		if err := a.typeText(ctx, text[min(box, len(text)):min(box+1, len(text))]); err != nil {
			return err
		}
	}
	return nil
}

// empty clears a field, or leaves what it holds selected so that the text replaces it.
func (a *attempt) empty(ctx context.Context, box int) error {
	if held := a.field.before; held.Whole && held.ownSelection() {
		return a.emptyEditor(ctx)
	}
	var length int
	selectAll := func() error { return a.target.Node.Call(ctx, &length, "selectContents", box, a.action.Secret != "") }
	if err := selectAll(); err != nil || length == 0 {
		return err
	}
	if a.field.plan.Editor {
		// An editor keeps its own selection, and may have drawn only part of its text.
		if err := a.typeKey(ctx, input.SelectAll()); err != nil {
			return err
		}
		if err := aim.NextFrame(ctx, a.target.Node); err != nil {
			return err
		}
	}
	insertedOver := a.field.plan.Method == "insert" && a.field.text != ""
	typedOver := a.field.plan.Boxes > 1 && box < utf8.RuneCountInString(a.field.text)
	if insertedOver || typedOver {
		return nil
	}
	// A field that goes by keys takes one character for each Backspace, whatever is selected.
	for before := length + 1; length > 0 && length < before; {
		before = length
		if err := a.typeKey(ctx, input.Backspace); err != nil {
			return err
		}
		if err := selectAll(); err != nil {
			return err
		}
	}
	return nil
}

// emptyEditor is empty for an editor whose whole text is known, and whose selection is not the document's.
func (a *attempt) emptyEditor(ctx context.Context) (err error) {
	old := []rune(a.field.before.Text)
	if a.action.Secret != "" {
		err = a.target.Node.Call(ctx, nil, "concealField")
	}
	if err != nil || len(old) == 0 {
		return err
	}
	if _, err = a.selectWith(ctx, input.SelectAll(), 1); err == nil && a.field.before.By == byBuffer {
		_, err = a.selectSpan(ctx, splice{old: old, span: span{0, len(old)}})
	}
	if err != nil || a.field.text != "" {
		return err
	}
	return a.typeKey(ctx, input.Backspace)
}

// typeText enters text, checking where the focus is before each piece. A line
// break is inserted, never pressed, and so is what no key could type.
func (a *attempt) typeText(ctx context.Context, text []rune) error {
	keys := min(len(text), mostKeys)
	if a.field.plan.Method == "insert" {
		// Editors close brackets and indent as keys are typed. One plain key at the end still wakes a key listener.
		if keys = 0; len(text) > 0 && (unicode.IsLetter(text[len(text)-1]) || unicode.IsDigit(text[len(text)-1])) {
			keys = 1
		}
	}
	if head := text[:len(text)-keys]; len(head) > 0 {
		if err := a.insert(ctx, head); err != nil {
			return err
		}
	}
	return a.typeKeys(ctx, text[len(text)-keys:])
}

func (a *attempt) typeKeys(ctx context.Context, text []rune) error {
	for _, r := range text {
		enter := func() error { return input.Press(ctx, a.tab, input.Character(r)) }
		if r > 0xffff || unicode.IsControl(r) {
			enter = func() error { return input.Insert(ctx, a.tab, string(r)) }
		}
		if err := a.piece(ctx, enter); err != nil {
			return err
		}
	}
	return nil
}

func (a *attempt) typeKey(ctx context.Context, k input.Key) error {
	return a.piece(ctx, func() error { return input.Press(ctx, a.tab, k) })
}

func (a *attempt) insert(ctx context.Context, text []rune) error {
	return a.piece(ctx, func() error { return input.Insert(ctx, a.tab, string(text)) })
}

// piece sends one piece of keyboard input, if the focus is still on the target.
func (a *attempt) piece(ctx context.Context, send func() error) error {
	if err := a.requireFocus(ctx); err != nil {
		return err
	}
	a.delivered = true
	return send()
}

func (a *attempt) readBack(ctx context.Context) error {
	return a.target.Node.Call(ctx, &a.field.now, "readBack")
}

// readBackAgain reads the control once the page has settled. If it is gone, the reading from before stands.
func (a *attempt) readBackAgain(ctx context.Context) {
	if a.readBack(ctx) != nil {
		a.inspect("the control could be read back only before the page went on")
	}
}

func (a *attempt) confirmFill(ctx context.Context) error {
	f := &a.field
	if f.plan.Method == "step" {
		return a.confirmSlide(ctx)
	}
	a.readBackAgain(ctx)
	a.showValue(f.now.Value)
	if f.now.Complaint != "" && !a.conceals() {
		a.inspect("the page objects: %s", f.now.Complaint)
	}
	switch {
	case a.edits():
		return a.confirmWhole(ctx, "the whole text reads back as it was, with that edit")
	case f.before.Whole && (f.before.ownSelection() || f.pasted):
		// Such an editor may draw only part of the new text, and blanks matter in code.
		return a.confirmWhole(ctx, "the field reads back the text")
	}
	switch compare(f.text, f.now.Value, f.plan.Editor) {
	case same:
		a.proved("the field reads back the text")
	case reformatted:
		a.proved("the field reads back the text, in its own format")
	default:
		return protocol.ReasonValueDiffers.Errorf("the field reads back %q", a.receipt.Value)
	}
	return nil
}

// conceals reports whether the field's value has to stay out of the receipt.
func (a *attempt) conceals() bool { return a.field.plan.Concealed || a.action.Secret != "" }

func (a *attempt) showValue(value string) {
	if a.receipt.Value = abridge(value); a.conceals() && value != "" {
		a.receipt.Value = dots
	}
}

func abridge(value string) string { return texts.Cut(value, longestShown) }
