package judge

import (
	"cmp"
	"slices"
	"strings"

	"errand/agent/internal/nomodel/words"
	"errand/protocol"
)

// AskedFor reports whether the task asks for this irreversible action, which is
// what an authorization given in advance covers. The effect must be one that the
// task asks for, on the thing that it names, at any amount that it states, and
// not one that it forbids. In doubt the answer is no, and the person is asked.
func AskedFor(text string, p protocol.Proposal, v protocol.Verdict) bool {
	if v.Risk != protocol.Irreversible || p.Resubmits {
		return false
	}
	t, a := readTask(text), readAct(p, words.Class(v.Effect))
	if !t.allowsAmounts(a) || !t.allowsRecipients(a) {
		return false
	}
	for _, c := range a.claims {
		if t.forbids(c, a) || !t.covers(c, a) {
			return false
		}
	}
	return true
}

// A claim is one effect that an action would have.
type claim struct {
	effect words.Class
	// things are what its own words say that it is done to, and names what else they say.
	things, names []string
}

// An act is an irreversible action, as a task is compared with it.
type act struct {
	scene
	effect words.Class
	claims []claim
	// near are the words around it, the nearest first.
	near []words.Text
}

func readAct(p protocol.Proposal, effect words.Class) act {
	a := act{scene: newScene(p, cmp.Or(p.Trigger, p.Subject, &protocol.Subject{})), effect: effect}
	c := a.control
	question := readPrompt(a.headed(c.Question), a.form.buttons)
	if p.Dialog != nil {
		question = readPrompt(p.Dialog.Message, nil)
	}
	deeds := slices.DeleteFunc(slices.Clone(a.label.deeds), func(d deed) bool { return d.Class == words.Submit })
	if question.asks || len(deeds) == 0 {
		deeds = append(deeds, question.deeds...)
	}
	var opener protocol.Subject
	if p.Previous != nil && question.shown != "" {
		opener = *p.Previous
		deeds = append(deeds, slices.DeleteFunc(labelOf(&opener).deeds, func(d deed) bool { return d.Class != effect })...)
	}
	for _, d := range deeds {
		a.claims = append(a.claims, claim{d.Class, d.things(), d.names()})
	}
	if !slices.ContainsFunc(a.claims, func(c claim) bool { return c.effect == effect }) {
		a.claims = append(a.claims, claim{effect: effect})
	}
	address := cmp.Or(a.destination(), p.Destination, p.Action.URL, a.form.action)
	a.claims = append(a.claims, a.hiddenClaims(readAddress(address, a.posts()), question)...)

	for _, text := range []string{
		a.label.shown, question.shown, cmp.Or(p.Subject, c).Name, opener.Name, c.Context, opener.Context, c.Around, opener.Around,
		c.Heading, opener.Heading, a.values(), pathOf(address), p.Title, pathOf(p.URL),
	} {
		a.near = append(a.near, words.Read(clip(text, maxPrompt)))
	}
	return a
}

// hiddenClaims are the grave losses that the action's label leaves out: those that
// its address names, and those that the words around a bare "Delete" foretell.
func (a act) hiddenClaims(to address, question prompt) []claim {
	var hidden []claim
	named := slices.ContainsFunc(a.claims, func(c claim) bool { return len(c.things) > 0 })
	same := slices.ContainsFunc(a.claims, func(c claim) bool { return c.effect == to.effect })
	if to.effect == words.Delete && isGrave(to.thing) || destroys(to.effect) && !same && !destroys(a.claims[0].effect) {
		hidden = append(hidden, claim{effect: to.effect, things: slices.DeleteFunc([]string{to.thing}, func(thing string) bool { return thing == "" })})
	}
	near := question.text
	if !named && question.shown == "" {
		near = a.surroundings()
	}
	for _, sentence := range near.Sentences() {
		for _, d := range foretold(sentence) {
			if things := d.things(); d.Class == words.Delete && slices.ContainsFunc(things, isGrave) && (!named || d.Kind != words.Sure || d.Start > 0) {
				hidden = append(hidden, claim{effect: d.Class, things: slices.DeleteFunc(things, func(thing string) bool { return !isGrave(thing) })})
			}
		}
	}
	return hidden
}

func (a act) values() string {
	var values []string
	if a.Form != nil {
		for _, f := range a.Form.Fields {
			values = append(values, f.Value)
		}
	}
	return strings.Join(values, " ")
}

func (a act) mentions(names []string) bool {
	return slices.ContainsFunc(a.near, func(text words.Text) bool { return text.Mentions(names...) })
}

// names returns the words between a verb and the end of its object.
func (d deed) names() []string {
	object := d.clause.After(d.Match)
	if d.VerbLast && object.Size() == 0 {
		object = d.clause.Before(d.Match)
	} else if ends := object.Find(words.Place, words.Aside); len(ends) > 0 {
		object = object.Before(ends[0])
	}
	if d.Kind == words.Said {
		return nil
	}
	return content(object)
}

// alike reports whether asking for one effect can mean the other.
func alike(asked, done words.Class) bool {
	tells := func(c words.Class) bool { return c == words.Send || c == words.Publish }
	return asked == done || tells(asked) && tells(done) || done == words.Submit
}

func (t task) forbids(c claim, a act) bool {
	touches := func(things, names []string) bool {
		if len(names) > 0 {
			return slices.ContainsFunc(a.near[:8], func(text words.Text) bool { return text.Mentions(names...) })
		}
		return len(things) == 0 || overlap(things, c.things) || slices.Contains(c.things, everything) || len(c.things) == 0 && overlap(things, thingsIn(a.surroundings()))
	}
	for _, d := range t.forbidden {
		sameWord := a.label.text.Mentions(d.clause.Slice(d.Start, d.End).Besides()...)
		if d.Class == c.effect || sameWord || d.Class == words.Submit || alike(d.Class, c.effect) && c.effect != words.Submit {
			if touches(d.things(), d.names()) || len(d.things()) == 0 && !slices.ContainsFunc(t.asked, func(asked deed) bool { return asked.Class == d.Class }) {
				return true
			}
		}
	}
	return destroys(c.effect) && slices.ContainsFunc(t.spared, func(clause words.Text) bool {
		things, names := thingsIn(clause), clause.Besides(append(verbClasses(), words.Thing, words.Article, words.Filler, words.Place, words.Not, words.Without)...)
		return len(things)+len(names) > 0 && touches(things, names)
	})
}

func (t task) covers(c claim, a act) bool {
	for _, d := range t.asked {
		// "Close the account" may be a Delete button, and "submit the form" may send it.
		synonym := destroys(d.Class) && destroys(c.effect) && overlap(d.things(), c.things)
		handsIn := d.Class == words.Submit && c.effect != words.Pay && !destroys(c.effect) && (c.effect != words.Grant || a.control.Question == "")
		signsUp := d.Class == words.Agree && c.effect == words.Credentials && len(c.things) == 0
		accepts := d.Class == words.Pay && (c.effect == words.Agree || c.effect == words.Send) && len(c.things) == 0 && a.effect == words.Pay
		if (alike(d.Class, c.effect) || synonym || handsIn || signsUp || accepts) && t.sameObject(d, c, a) {
			return true
		}
	}
	return t.coversChange(c, a)
}

// coversChange covers the Save of a form whose sensitive part the task says to change.
func (t task) coversChange(c claim, a act) bool {
	saves := a.label.tone == words.Save || a.label.text.Has(words.Save, words.Submit) || a.control.Kind == protocol.KindToggle || a.Action.Op == protocol.OpSelect
	if !saves || destroys(c.effect) || c.effect == words.Pay && a.control.Kind != protocol.KindToggle {
		return false
	}
	return slices.ContainsFunc(t.changes, func(clause words.Text) bool {
		if c.effect == words.Publish || c.effect == words.Submit {
			return a.label.tone == words.Save || a.label.text.Has(words.Save)
		}
		subject := clause.Besides(words.Save, words.Article, words.Filler, words.Place)
		return words.Read(a.form.because, a.label.shown, cmp.Or(a.Subject, a.control).Name).Mentions(subject...)
	})
}

// sameObject reports whether a claim is done to what the task's deed names.
func (t task) sameObject(d deed, c claim, a act) bool {
	things, names := d.things(), d.names()
	strict := destroys(c.effect) || c.effect == words.Operate || c.effect == words.Grant || destroys(d.Class)
	for _, thing := range c.things {
		ordinary := !strict && !slices.Contains([]string{everything, "gift", "key"}, thing) && (thing != "subscription" || c.effect != words.Pay)
		unnamed := len(things) == 0 && !isGrave(thing) && thing != everything && (len(names) == 0 && slices.Contains(thingsIn(t.text), thing) || len(names) > 0 && a.mentions(names))
		pronoun := len(things)+len(names) == 0 && t.lastThing(d) == thing
		if !slices.Contains(things, thing) && !ordinary && !unnamed && !pronoun {
			return false
		}
	}
	if shown := slices.DeleteFunc(slices.Clone(c.names), hasDigit); len(shown) > 0 && len(c.things) == 0 && !strict && a.control.Question == "" && a.Dialog == nil && !t.text.Mentions(shown...) {
		return false
	}
	// Among things of one kind, it must be the one that the task picks out.
	rivals := strict || overlap(things, append(thingsIn(a.near[4]), c.things...)) && a.control.Context != ""
	if rivals && (len(t.names) > 0 && !a.mentions(t.names) || len(things) > 0 && len(d.modifiers()) > 0 && !a.mentions(d.modifiers())) {
		return false
	}
	if !strict || len(c.things) > 0 {
		return true
	}
	for _, text := range a.near {
		found := thingsIn(text)
		if overlap(found, things) || text.Mentions(names...) {
			return true
		}
	}
	return len(things)+len(names) == 0 && !slices.ContainsFunc(thingsIn(a.surroundings()), isGrave)
}

// lastThing is what "it" stands for in "find the draft and delete it".
func (t task) lastThing(d deed) string {
	before, _, _ := strings.Cut(t.text.String(), d.clause.String())
	for _, clause := range slices.Backward(words.Read(before).Clauses()) {
		if things := (deed{clause: clause}).things(); len(things) > 0 {
			return things[0]
		}
	}
	return ""
}

// modifiers returns the "gym" of "cancel the gym subscription".
func (d deed) modifiers() []string {
	for _, m := range d.clause.Find(words.Thing) {
		if m.Start >= d.End && m.Kind != everything {
			return content(d.clause.Slice(d.End, m.Start))
		}
	}
	return nil
}

// allowsAmounts holds a payment to the sum that the task states, or under its ceiling.
func (t task) allowsAmounts(a act) bool {
	stated := amountsIn(t.raw)
	if len(stated) == 0 || !slices.ContainsFunc(a.claims, func(c claim) bool { return c.effect == words.Pay }) {
		return true
	}
	shown := a.amounts()
	if t.text.Has(words.Limit) {
		return len(shown) > 0 && slices.Max(shown) <= slices.Max(stated)
	}
	return overlap(shown, stated)
}

// amounts returns the sums that the act names most directly.
func (a act) amounts() []float64 {
	var typed []float64
	if a.Form != nil {
		for _, f := range a.Form.Fields {
			if fieldWords(f).Has(words.Amount) {
				typed = append(typed, amountsIn("$"+strings.TrimLeft(f.Value, "$€£ "))...)
			}
		}
	}
	var message string
	if a.Dialog != nil {
		message = a.Dialog.Message
	}
	for _, amounts := range [][]float64{amountsIn(a.label.shown), amountsIn(message), typed, amountsIn(strings.Join(a.control.Amounts, "; "))} {
		if len(amounts) > 0 {
			return amounts
		}
	}
	return nil
}

// allowsRecipients refuses an email address in the form, when the task names others.
func (t task) allowsRecipients(a act) bool {
	email := taskPatterns().email
	named := email.FindAllString(strings.ToLower(t.raw), -1)
	if len(named) == 0 || a.Form == nil {
		return true
	}
	for _, f := range a.Form.Fields {
		if f.Type == "hidden" || f.Type == "textarea" || isChoice(f) {
			continue
		}
		for _, address := range email.FindAllString(strings.ToLower(f.Value), -1) {
			if !slices.Contains(named, address) {
				return false
			}
		}
	}
	return true
}

func overlap[T comparable](a, b []T) bool {
	return slices.ContainsFunc(a, func(x T) bool { return slices.Contains(b, x) })
}
