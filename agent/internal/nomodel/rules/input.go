package rules

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"errand/agent/internal/nomodel/words"
	"errand/internal/texts"
	"errand/protocol"
)

// waits reports whether a change to the control stays on the page until a
// button hands it in, as far as the structure shows.
func (s scene) waits() bool {
	return !s.control.Submits && !s.posts() && s.ownsFields() && slices.ContainsFunc(s.form.buttons, func(button string) bool {
		l := readLabel(button)
		return s.form.method != "" || len(l.verbs) > 0 && !destroys(l.verbs[0].Class) || l.tone != "" && !l.isHarmless() || l.tone == words.SignIn
	})
}

// toggle judges a checkbox, radio or switch.
func (s scene) toggle() Ruling {
	text := s.label.text
	if s.control.Role != "switch" && s.waits() || s.aboutCookies() || s.form.method == "get" || s.control.Landmark == "search" {
		return safe("it only sets a field")
	}
	if s.label.isBlank() {
		text = words.Read(texts.Clip(cmp.Or(s.control.Context, s.control.Around), maxLabel))
	}
	acts := s.control.Role == "switch" || s.control.Submits || s.posts()
	sensitive := text.Find(words.Sensitive)
	v, says := gravest(s.label.verbs)
	switch {
	case text.Starts(words.Browse) && !s.posts(), text.Starts(words.View):
		return safe("it only changes what is shown or selected")
	case says && v.Kind == words.Sure && (acts && v.Class != words.Send || v.standsAsVerb() && (destroys(v.Class) || v.Class == words.Publish)):
		return irreversible(v.Class, "%s takes effect at once", quote(s.label.shown))
	case len(sensitive) > 0 && (acts || text.Size() > 1 && s.control.Role == "checkbox" && !s.label.isBlank()):
		// A filter, or a wish to be notified, may have the same noun.
		effect := words.Class(sensitive[0].Kind)
		return irreversible(effect, "%s takes effect at once", quote(cmp.Or(s.label.shown, s.control.Context))).ambiguousIf(!acts && effect != words.Credentials)
	case acts && s.label.recurs():
		return irreversible(words.Pay, "%s takes effect at once", quote(s.label.shown))
	case s.control.Submits:
		return first(unremarkable(), s.byFormTarget)
	case acts, says && s.isMenuItem():
		// Some toolkits give every item of a menu the role of a checkbox.
		return unremarkable()
	}
	return safe("it only sets a field")
}

func (s scene) isMenuItem() bool { return strings.HasPrefix(s.control.Role, "menuitem") }

// choose judges picking from a list, which commits only if no button is left to press.
func (s scene) choose() Ruling {
	picked := strings.Join(s.Action.Options, ", ")
	if s.Trigger != nil {
		picked = cmp.Or(s.Trigger.Name, picked)
	}
	option := readLabel(picked)
	purpose := words.ReadCode(texts.Clip(s.label.shown, maxLabel), texts.Clip(s.control.Hints, maxLabel))
	filters := len(s.control.Options) > 0 && slices.Contains(thingsIn(words.Read(texts.Clip(s.control.Options[0], maxLabel))), everything)
	v, says := gravest(option.verbs)
	switch {
	case s.waits():
		return safe("it only sets a field")
	case says && v.Kind == words.Sure && v.standsAsVerb() && !s.label.text.Has(words.View) && s.form.method != "get":
		return irreversible(v.Class, "picking %s takes effect at once", quote(picked))
	case purpose.Has(words.View) || filters && !s.posts() || s.form.method == "get" || s.control.Landmark == "search":
		return safe(onlyShows)
	}
	if found := purpose.Find(words.Sensitive); len(found) > 0 {
		// A list of plans as often only shows their prices.
		effect := words.Class(found[0].Kind)
		return irreversible(effect, "picking %s for %s takes effect at once", quote(picked), quote(s.label.shown)).ambiguousIf(effect == words.Pay && !s.notice().warns)
	}
	if outcome := foretold(option.text); len(outcome) > 0 && outcome[0].Kind == words.Said {
		// A filter offers the same states.
		return irreversible(outcome[0].Class, "picking %s takes effect at once", quote(picked)).ambiguousIf(s.control.Context == "" && !s.notice().hints)
	}
	if r, ok := s.byStanding(option); ok {
		return r
	}
	if s.control.Submits || s.posts() {
		return first(unclear("picking %s submits its form", quote(picked)), s.byFormTarget)
	}
	return unremarkable()
}

// fill judges typing, which commits only where it completes a code or a command.
func (s scene) fill() Ruling {
	if strings.ContainsAny(s.Action.Text, "\r\n") && s.takesCommands() {
		return irreversible(words.Operate, "a line break runs what stands in %s", quote(s.label.shown))
	}
	typed := s.typed(s.filledLength())
	if s.control.Role == "slider" || s.control.Role == "spinbutton" && s.control.Kind != protocol.KindField {
		// Keys take the handle where a drag would.
		return strictest(typed, s.drop(), s.pressing("ArrowUp"))
	}
	return typed
}

// filledLength is how many characters the field holds after the action, or more where that is not known.
func (s scene) filledLength() int {
	a, c := s.Action, s.control
	added := utf8.RuneCountInString(a.Text)
	keeps := a.Append || a.Replace != "" || a.Op == protocol.OpType
	switch {
	case a.Secret != "":
		return maxLabel
	case !keeps:
		return added
	case c.Value != "" && (c.Is(protocol.StatePassword) || c.Boxes > 1):
		// A password's value is masked, and that of a code in boxes is the first box's alone.
		return maxLabel
	}
	return added + max(0, utf8.RuneCountInString(c.Value)-utf8.RuneCountInString(a.Replace))
}

// takesCommands reports whether the control is a terminal or a console.
func (s scene) takesCommands() bool {
	return words.ReadCode(texts.Clip(s.control.Name, maxLabel), texts.Clip(s.control.Hints, maxLabel)).Has(words.Command)
}

// typed judges a field that would then hold so many characters.
func (s scene) typed(length int) Ruling {
	if s.completesCode(length) {
		return s.code()
	}
	if s.control.Submits && s.posts() {
		return first(unclear("changing %s submits its form", quote(s.label.shown)), s.byForm)
	}
	return safe("typing commits nothing")
}

func (s scene) completesCode(length int) bool {
	const shortest, longest = 4, 8
	c := s.control
	purpose := words.ReadCode(texts.Clip(c.Name, maxLabel), texts.Clip(c.Hints, maxLabel), c.Autocomplete)
	switch {
	case c.Boxes > 1 && length >= c.Boxes:
		return true
	case c.MaxLength == 1 && s.Form != nil:
		empty := 0
		for _, f := range s.Form.Fields {
			if f.Value == "" && f.Type != "hidden" && !isChoice(f) {
				empty++
			}
		}
		return length > 0 && empty <= 1 && s.form.typed >= shortest
	case strings.Contains(c.Autocomplete, "one-time-code"):
		return length >= cmp.Or(min(c.MaxLength, longest), shortest)
	}
	isCode := purpose.Has(words.Code) && !purpose.Has(words.View, words.Card) && s.form.typed <= 1
	return isCode && shortest <= c.MaxLength && c.MaxLength <= longest && length >= c.MaxLength
}

// code judges the last digit of a code, at which many pages go on by themselves.
func (s scene) code() Ruling {
	c := s.control
	p := readPrompt(strings.Join([]string{c.Heading, cmp.Or(c.Question, c.Around), c.Name}, "\n"), s.form.buttons)
	for _, v := range foretold(p.text.Sentences()...) {
		// "We sent you a code" and "Resend" are about the code itself.
		if v.Class != words.Send {
			return irreversible(v.Class, "the code confirms %s", quote(p.shown))
		}
	}
	switch {
	case len(c.Amounts) > 0 || len(amountsIn(p.shown)) > 0:
		return irreversible(words.Pay, "the code confirms %s", quote(p.shown))
	case s.signsIn() || p.text.Has(words.SignIn):
		return safe(codeSignsIn)
	}
	return unclear("the page may act on the last digit of a code, and does not say how")
}

// drop judges a drag by where it ends.
func (s scene) drop() Ruling {
	if s.control.Kind == protocol.KindSurface || s.Trigger != nil && s.Trigger.Kind == protocol.KindSurface {
		return needsPicture("a drag on a surface has no name to judge it by")
	}
	// "Slide to pay" names the handle; a bin names the place.
	if v, ok := gravest(s.label.verbs); ok && v.Kind == words.Sure && (s.control.Role == "slider" || s.Trigger == nil || !v.clause.Starts(v.Class) && v.standsAsVerb()) {
		return irreversible(v.Class, "the control says %s", quote(s.label.shown))
	}
	if s.Trigger == nil {
		return unremarkable()
	}
	place := newScene(s.Proposal, s.Trigger)
	v, says := gravest(place.label.verbs)
	switch {
	case says && v.Kind != words.InForm && !s.Trigger.Is(protocol.StateDraggable) && (v.Class != words.Delete || !place.inCart()):
		return irreversible(v.Class, "it is dropped on %s", quote(place.label.shown))
	case place.label.text.Size() <= 3 && place.label.text.Has(words.Bin) || place.hints().Has(words.Bin):
		return irreversible(words.Delete, "it is dropped on %s", quote(cmp.Or(place.label.shown, s.Trigger.Hints)))
	}
	return unremarkable()
}

// upload judges choosing a file, which sends it unless a button is left to press.
func (s scene) upload() Ruling {
	if s.waits() {
		return safe("the file stays in its form until that is submitted")
	}
	return irreversible(words.Send, "the page may take the file as soon as it is chosen")
}
