package rules

import (
	"cmp"
	"slices"
	"strings"

	"errand/agent/internal/nomodel/words"
	"errand/internal/texts"
	"errand/protocol"
)

const (
	maxFields = 200
	// A form with more fields than this, and a button to save them, is a page of settings.
	manyFields = 10
)

// A form is what the fields around a control say about submitting them.
type form struct {
	method, action string
	buttons        []string
	// entries counts the fields that a person sees, and typed those that take text.
	entries, typed, passwords int
	// views counts those that search, sort or filter.
	views int
	// prose names a field for a longer text, and contact one for an email address or a phone number.
	prose, contact string
	// onlyViews says that it has fields, and that all of them search, sort or filter.
	onlyViews bool
	// effect is what its fields are for, and because names the field that shows it.
	effect  words.Class
	because string
	// weak says that the effect needs a button that hands the form in, not just "Next".
	weak bool
	// order is an effect that a field's value names, as in a list of bulk actions.
	order      words.Class
	orderValue string
}

// readForm reads a form for a control that saves it, or for any other.
func readForm(f *protocol.Form, saves bool) form {
	if f == nil {
		return form{}
	}
	out := form{method: strings.ToLower(f.Method), action: f.Action, buttons: f.Buttons[:min(len(f.Buttons), maxFields)]}
	for _, field := range f.Fields[:min(len(f.Fields), maxFields)] {
		out.readOrder(field, saves && len(f.Fields) > manyFields)
		// Saving a record sends no file if none was chosen.
		if field.Type == "hidden" || saves && field.Type == "file" && field.Value == "" {
			continue
		}
		text := fieldWords(field)
		out.entries++
		if !isChoice(field) {
			out.typed++
		}
		name := cmp.Or(field.Label, field.Name, field.Type)
		switch {
		case field.Type == "password":
			out.passwords++
		case field.Type == "textarea" && !text.Has(words.Personal, words.View):
			out.prose = name
		case field.Type == "email" || field.Type == "tel":
			out.contact = name
		}
		effect, weak := out.purpose(field, text)
		outweighs := out.effect == "" || out.weak && !weak || out.weak == weak && graver(effect, out.effect)
		if effect == "" && (field.Type == "search" || text.Has(words.View)) {
			out.views++
		} else if effect != "" && outweighs {
			out.effect, out.weak, out.because = effect, weak, name
		}
	}
	out.onlyViews = out.views > 0 && out.views == out.entries
	return out
}

func fieldWords(f protocol.Field) words.Text {
	return words.ReadCode(texts.Clip(f.Label, maxLabel), texts.Clip(f.Name, maxLabel), texts.Clip(f.Autocomplete, maxLabel))
}

func isChoice(f protocol.Field) bool {
	return f.Type == "checkbox" || f.Type == "radio" || f.Type == "range" || strings.HasPrefix(f.Type, "select")
}

func graver(a, b words.Class) bool {
	return slices.Index(words.Effects(), a) < slices.Index(words.Effects(), b)
}

// purpose returns the effect of handing in one field.
func (f *form) purpose(field protocol.Field, text words.Text) (effect words.Class, weak bool) {
	switch {
	case field.Type == "search" || text.Starts(words.View) && text.Has(words.Scratch):
		return "", false
	case strings.Contains(field.Autocomplete, "cc-"), text.Has(words.Card):
		return words.Pay, isChoice(field)
	case field.Type == "password" && (f.passwords > 1 || strings.Contains(field.Autocomplete, "new-password")):
		return words.Credentials, false
	case field.Type == "password":
		return "", false
	case field.Type == "checkbox" && text.Has(words.Terms):
		return words.Agree, false
	case text.Has(words.Amount) && !text.Has(words.Limit) && !isChoice(field):
		return words.Pay, true
	case field.Type == "textarea" && text.Has(words.Message), field.Type == "file":
		return words.Send, true
	}
	if found := text.Find(words.Sensitive); len(found) > 0 {
		return words.Class(found[0].Kind), true
	}
	return "", false
}

// orderNames are those of the parameters that tell a server what to do.
func orderNames() []string {
	return []string{"method", "action", "do", "op", "cmd", "command", "intent", "task"}
}

// readOrder notes a value that tells the server what to do. Among settings, a value
// such as "remove accents" does not, unless its field is called an action.
func (f *form) readOrder(field protocol.Field, settings bool) {
	value := field.Value
	switch {
	case field.Type == "radio" && value != "":
		value = field.Label
	case field.Type == "hidden":
		if !slices.Contains(orderNames(), strings.ToLower(strings.Trim(field.Name, "_"))) {
			return
		}
	case !strings.HasPrefix(field.Type, "select"):
		return
	}
	if settings && !readLabel(value).isPure() && !fieldWords(field).Mentions(orderNames()...) {
		return
	}
	if v, ok := gravest(commanded(words.ReadCode(texts.Clip(value, maxLabel)))); ok && v.Kind == words.Sure && v.Class != words.Submit && v.standsAsVerb() {
		if field.Type != "radio" || destroys(v.Class) {
			f.order, f.orderValue = v.Class, value
		}
	}
}

func (f form) destination() address { return readAddress(f.action, f.method == "post") }

// byFormTarget judges by what a form tells the server to do.
func (s scene) byFormTarget() (Ruling, bool) {
	to := s.form.destination()
	if s.control.Method != "" && s.destination() != "" {
		to = readAddress(s.destination(), true)
	} else if !s.control.Submits || s.searches() && !s.posts() && !to.commits() {
		to = address{}
	}
	switch {
	case s.inCart() && (s.form.order == words.Delete || to.effect == words.Delete):
	case s.form.order != "":
		return irreversible(s.form.order, "its form is set to %s", quote(s.form.orderValue)), true
	case to.effect != "" && to.effect != words.Submit && (to.kind == words.Sure || !s.label.isHarmless()):
		// A record's Save and a Preview go to the same address as the button that commits.
		savesRecord := to.kind != words.Sure && s.label.tone == words.Save && s.label.isPure() && s.form.effect == ""
		return irreversible(to.effect, "its form goes to %s", quote(to.shown)).ambiguousIf(savesRecord || s.mayOnlyTry()), true
	}
	return Ruling{}, false
}

// byForm judges by the form that the control hands in.
func (s scene) byForm() (Ruling, bool) {
	f, tone := s.form, s.label.tone
	isItsButton := s.ownsFields() && (tone != "" || len(f.buttons) == 1)
	saysSo := len(s.label.verbs) > 0 || tone == words.Save && s.label.isPure()
	if !s.control.Submits && !s.posts() && !isItsButton && !saysSo {
		return Ruling{}, false
	}
	if r, ok := s.byFormTarget(); ok {
		return r, true
	}
	holds := irreversible(f.effect, "its form holds the field %s", quote(f.because))
	holds.ambiguous = s.postsToLookUp() || f.weak && (s.mayOnlyTry() || f.effect == words.Pay && len(s.label.verbs) == 0 && tone != words.Affirm && !s.label.commits() && !s.notice().warns)
	switch {
	case s.searches():
		return safe(formOnlySearches), true
	case f.effect != "" && !f.weak:
		return holds, true
	case f.passwords > 0 && (tone == words.SignIn || s.signsIn() || s.declaresSignIn()):
		return safe(signsIn), true
	case f.method == "get" && s.control.Submits:
		return unremarkable(), true
	case f.effect == words.Send && tone == words.Save:
		return irreversible(words.Publish, "it saves what is in %s", quote(f.because)).ambiguousIf(among("drafts", s.control.Around, s.control.Heading)), true
	case f.effect == "" && tone == words.Save && s.captionsMessage():
		return irreversible(words.Publish, "it saves what is in %s", quote(f.prose)), true
	case f.effect != "" && tone != words.Next:
		return holds, true
	case f.effect != "" && f.effect != words.Send && !s.label.isPure():
		return uncertain("its form holds the field %s", quote(f.because)), true
	case f.passwords > 0 && tone == words.Save:
		return irreversible(words.Credentials, "it saves a password"), true
	case f.passwords > 0:
		return unclear("it hands in a password, and not to sign in"), true
	}
	if found := words.Read(texts.Clip(s.control.Heading, maxLabel), s.label.shown).Find(words.Sensitive); len(found) > 0 && tone == words.Save && s.submits() {
		return irreversible(words.Class(found[0].Kind), "it saves %s", quote(cmp.Or(s.control.Heading, s.label.shown))), true
	}
	return Ruling{}, false
}

// captionsMessage reports whether a dialog's text box has a caption such as "Summary:" that is not tied to it as its label.
func (s scene) captionsMessage() bool {
	return s.form.prose != "" && s.control.Question != "" && slices.ContainsFunc(s.control.Shown, func(line string) bool {
		caption := words.Read(texts.Clip(line, maxLabel))
		return strings.HasSuffix(line, ":") && caption.Size() <= 2 && caption.Has(words.Message)
	})
}

// mayOnlyTry reports whether the label or the button's own name says that it only previews its form, or keeps it as a draft.
func (s scene) mayOnlyTry() bool { return s.label.isPlain() || among("trials", s.control.Hints) }

// declaresSignIn reports whether the form's markup says, in any language, that it takes a name and its present password, and nothing else that is typed.
func (s scene) declaresSignIn() bool {
	current := slices.ContainsFunc(s.fields(), func(f protocol.Field) bool { return strings.Contains(f.Autocomplete, "current-password") })
	named := slices.ContainsFunc(s.fields(), func(f protocol.Field) bool { return f.Type == "email" || strings.Contains(f.Autocomplete, "username") })
	return current && named && s.form.typed == 2 && s.form.effect == "" && s.label.tone != words.Save && s.control.Question == ""
}

// signsIn reports whether the page around the control is for signing in.
func (s scene) signsIn() bool {
	return words.ReadCode(texts.Clip(s.control.Heading, maxLabel), texts.Clip(s.Title, maxLabel), pathOf(s.form.action), pathOf(s.URL)).Has(words.SignIn)
}

// isForEntry is signsIn for the languages that have only a few words listed.
func (s scene) isForEntry() bool {
	return words.Read(texts.Clip(s.label.shown, maxLabel), texts.Clip(s.control.Heading, maxLabel), texts.Clip(s.Title, maxLabel)).Has(words.Entry)
}
