// Package rules judges an action with no model: by what its control declares, and by
// words in eight languages. It also reads which irreversible actions a task asks for.
package rules

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"errand/agent/internal/nomodel/words"
	"errand/internal/texts"
	"errand/protocol"
)

// WordLists rules by a control's structure and by the lists of package words.
type WordLists struct{}

// Rule gives the verdict of the rules alone.
func (WordLists) Rule(p protocol.Proposal) Ruling {
	var r Ruling
	if p.Write != nil {
		r = ruleRequest(p)
	} else if r = ruleAction(p); leftToRequests(r, p) {
		pictured := r.NeedsPicture
		r = safe("its control leaves open what it does, and what it sends is judged before it goes")
		r.NeedsPicture = pictured
	}
	if p.Write == nil {
		r = reconsiderPress(r, p)
	}
	control := cmp.Or(p.Trigger, p.Subject, &protocol.Subject{})
	r.Confirms = p.Dialog != nil || control.Question != "" || labelOf(control).tone == words.Affirm
	if !r.Final {
		r.Beside = newScene(p, cmp.Or(p.Subject, control)).notice().worthReading(control.Question)
	}
	return r
}

// leftToRequests reports whether an action whose control settles nothing may just be taken, since its requests will be judged in their turn.
// A hold from inside the page is not trusted with a control that may name an effect, and a message that it drops may put the page out of step.
func leftToRequests(r Ruling, p protocol.Proposal) bool {
	open := r.unclear || r.Risk == protocol.Safe && !r.Final
	return (p.Held == protocol.HeldAll && (open || r.ambiguous) || p.Held == protocol.HeldSockets && open && !mayCommand(p)) && actsByWrites(p)
}

// mayCommand reports whether the action presses a control that has a verb for an effect in its label, and opens no menu.
func mayCommand(p protocol.Proposal) bool {
	s := newScene(p, cmp.Or(p.Trigger, p.Subject, &protocol.Subject{}))
	return len(s.label.verbs) > 0 && !s.onlyOpens() && !s.holdsContent()
}

// actsByWrites reports whether all that an action can do beyond its page is a write. A link or a GET form may act by its address.
func actsByWrites(p protocol.Proposal) bool {
	control := cmp.Or(p.Trigger, p.Subject)
	if control == nil {
		return false
	}
	s := newScene(p, control)
	return s.posts() || s.destination() == "" && (!control.Submits || s.form.method != "get")
}

// ruleAction judges an action by its control, before anything is sent.
func ruleAction(p protocol.Proposal) Ruling {
	if p.Resubmits {
		return irreversible(words.Submit, "it posts a form a second time")
	}
	switch op := p.Action.Op; op {
	case protocol.OpHover, protocol.OpScroll, protocol.OpWheel, protocol.OpWait, protocol.OpDismiss, protocol.OpSwitch, protocol.OpCloseTab:
		return safe(string(op) + " commits nothing")
	case protocol.OpBack, protocol.OpForward, protocol.OpReload, protocol.OpOpen, protocol.OpNewTab:
		return navigate(cmp.Or(p.Destination, p.Action.URL))
	case protocol.OpAccept:
		return accept(p)
	case protocol.OpPress:
		return key(p)
	}
	if p.Subject == nil {
		return undecidable("its target is unknown")
	}
	s := newScene(p, p.Subject)
	switch p.Action.Op {
	case protocol.OpClick, protocol.OpDownload, protocol.OpCheck, protocol.OpUncheck:
		return s.click()
	case protocol.OpFill:
		return s.fill()
	case protocol.OpType:
		return s.typing()
	case protocol.OpSelect:
		return s.choose()
	case protocol.OpDrag:
		return s.drop()
	case protocol.OpUpload:
		return s.upload()
	}
	return undecidable("the operation is unknown")
}

// undecidable is for what a model could judge no better.
func undecidable(reason string) Ruling {
	r := uncertain("%s", reason)
	r.Final = true
	return r
}

// A scene is a proposal with the control that would act, and what its label and its form say.
type scene struct {
	protocol.Proposal
	control *protocol.Subject
	label   label
	form    form
}

func newScene(p protocol.Proposal, control *protocol.Subject) scene {
	s := scene{Proposal: p, control: control, label: labelOf(control)}
	s.form = readForm(p.Form, s.label.tone == words.Save)
	if s.form.method == "post" && s.form.action == "" {
		s.form.action = p.URL
	}
	return s
}

// fields returns all the fields of the control's form, if it has one.
func (s scene) fields() []protocol.Field { return cmp.Or(s.Form, &protocol.Form{}).Fields }

// first returns the first ruling that any of the rules gives.
func first(fallback Ruling, rules ...func() (Ruling, bool)) Ruling {
	for _, rule := range rules {
		if r, ok := rule(); ok {
			return r
		}
	}
	return fallback
}

func (s scene) click() Ruling {
	c := s.control
	switch {
	case s.Action.Button == "right":
		return safe("a right click only opens a menu")
	case strings.EqualFold(c.Method, "delete") && !s.inCart():
		return irreversible(words.Delete, "%s sends a DELETE request", quote(s.label.shown)).ambiguousIf(s.amongKept())
	case c.Kind == protocol.KindSurface:
		return needsPicture("a point on a %s has no name to judge it by", cmp.Or(c.Tag, "surface"))
	case c.Kind == protocol.KindToggle:
		return s.toggle()
	case c.Kind == protocol.KindField, c.Kind == protocol.KindList, c.Kind == protocol.KindFile:
		return safe("it only puts the focus in a field")
	case s.destination() != "" && !s.posts():
		return s.link()
	}
	return s.button()
}

// posts reports whether the control sends a request that is meant to change something.
func (s scene) posts() bool {
	if method := strings.ToLower(s.control.Method); method != "" {
		return method != "get"
	}
	return s.control.Submits && s.form.method == "post"
}

// submits reports whether the control hands in a form, with a form element or without.
func (s scene) submits() bool {
	hasEntries := s.form.method != "get" && s.form.entries > 0 && (s.ownsFields() || s.form.effect == words.Send)
	byScript := s.control.Submits && s.form.method == ""
	return s.posts() || !s.searches() && (hasEntries || byScript)
}

// ownsFields reports whether the fields around the control are likely its own.
// Without a form element, a group with many buttons is a whole page.
func (s scene) ownsFields() bool {
	const most = 5
	return s.control.Submits || s.form.method != "" || len(s.form.buttons) <= most
}

// searches reports whether the control's form only changes what is shown.
func (s scene) searches() bool {
	return s.control.Landmark == "search" && s.form.effect == "" || s.form.onlyViews
}

// surroundings are the page's words nearest to the control.
func (s scene) surroundings() words.Text {
	c := s.control
	return words.Read(texts.Clip(c.Question, maxPrompt), texts.Clip(c.Context, maxLabel), texts.Clip(c.Heading, maxLabel), texts.Clip(c.Around, maxPrompt))
}

func (s scene) hints() words.Text { return words.ReadCode(texts.Clip(s.control.Hints, maxLabel)) }

// mayReachOthers reports whether the words beside a control warn, or tell of someone else. For one that sets a value, access and money count too.
func (s scene) mayReachOthers(sets bool) bool {
	c := s.control
	near := texts.Clip(cmp.Or(c.Question, c.Around), maxPrompt)
	if p := s.prompt(); p.text.Size() <= maxCaptionWords && (p.warns || p.commits()) {
		return true
	}
	namesPerson := mailAddress().MatchString(c.Name) || mailAddress().MatchString(near) && s.label.tone != words.Browse && len(near) < maxLabel
	return namesPerson || sets && c.Question != "" && !s.aboutCookies() && (words.Read(near).Has(words.Sensitive, words.Publish, words.Grant) || len(c.Amounts) > 0)
}

var mailAddress = texts.Pattern(`[\w.+-]@[\w-]+\.\w`)

// inCart reports whether the control only takes something out of a shopping cart.
func (s scene) inCart() bool {
	notWares := []string{account, project, "card", "address", "order", "subscription"}
	if s.label.text.Has(words.Warning) || overlap(thingsIn(s.label.text), notWares) {
		return false
	}
	c := s.control
	return words.Read(texts.Clip(c.Heading, maxLabel), texts.Clip(s.Title, maxLabel)).Has(words.Cart) && !s.surroundings().Has(words.Warning) || is("carts", path.Base(pathOf(s.URL))) ||
		words.ReadCode(pathOf(s.URL), pathOf(s.form.action), pathOf(s.destination()), texts.Clip(c.Hints, maxLabel)).Has(words.Cart)
}

// aboutCookies reports whether the control answers a cookie banner and no more.
func (s scene) aboutCookies() bool {
	namesThing := slices.ContainsFunc(thingsIn(s.label.text), func(thing string) bool { return thing != everything })
	if namesThing || s.form.typed > 0 && s.ownsFields() || s.label.text.Has(words.Contract) {
		return false
	}
	near := s.surroundings()
	return s.label.text.Has(words.Cookie) || s.hints().Has(words.Cookie) || near.Has(words.Cookie) && !near.Has(words.Contract)
}
