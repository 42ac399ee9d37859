package rules

import (
	"cmp"
	"slices"
	"strings"

	"errand/agent/internal/nomodel/words"
	"errand/internal/texts"
	"errand/protocol"
)

// AskedFor reports whether the task asks for this irreversible action. In doubt the answer is no.
func (WordLists) AskedFor(text string, p protocol.Proposal, verdict protocol.Verdict) bool {
	if verdict.Risk != protocol.Irreversible || p.Resubmits {
		return false
	}
	t, a := readTask(text), readRiskyAction(p, words.Class(verdict.Effect))
	unasked := func(c claim) bool { return t.forbids(c, a) || !t.covers(c, a) }
	return t.allowsAmounts(a) && t.allowsRecipients(a) && !slices.ContainsFunc(a.claims, unasked)
}

// Admits returns the effects of an irreversible action if nothing in the task stands against it, though the task may not ask
// for it. It returns none for a grave loss, for access and for credentials, which only the task's own words can cover.
// Priced says that the task is known to name a price, so that one must be found in it.
func (WordLists) Admits(text string, p protocol.Proposal, verdict protocol.Verdict, priced bool) (effects []string) {
	t, a := readTask(text), readRiskyAction(p, words.Class(verdict.Effect))
	if verdict.Risk != protocol.Irreversible || p.Resubmits || !t.allowsAmounts(a) || !t.allowsRecipients(a) || priced && len(t.sums()) == 0 {
		return nil
	}
	for _, c := range a.claims {
		grave := slices.Contains(c.things, everything) || destroys(c.effect) && slices.ContainsFunc(c.things, isGrave)
		if grave || c.effect == words.Grant || c.effect == words.Credentials || t.forbids(c, a) {
			return nil
		}
		effects = append(effects, string(c.effect))
	}
	return effects
}

// A claim is one effect that an action would have.
type claim struct {
	effect words.Class
	// things are what its own words say that it is done to, and names what else they say.
	things, names []string
}

// A riskyAction is an irreversible action, as a task is compared with it.
type riskyAction struct {
	scene
	effect words.Class
	claims []claim
	// near are the words around it, the nearest first.
	near []words.Text
}

func readRiskyAction(p protocol.Proposal, effect words.Class) riskyAction {
	a := riskyAction{scene: newScene(p, cmp.Or(p.Trigger, p.Subject, &protocol.Subject{})), effect: effect}
	c := a.control
	question := readPrompt(a.headed(c.Question), a.form.buttons)
	if p.Dialog != nil {
		question = readPrompt(p.Dialog.Message, nil)
	}
	verbs := slices.DeleteFunc(slices.Clone(a.label.verbs), func(v verb) bool { return v.Class == words.Submit })
	if question.asks || len(verbs) == 0 {
		verbs = append(verbs, question.verbs...)
	}
	var opener protocol.Subject
	if p.Previous != nil && question.shown != "" {
		opener = *p.Previous
		verbs = append(verbs, slices.DeleteFunc(labelOf(&opener).verbs, func(v verb) bool { return v.Class != effect })...)
	}
	for _, v := range verbs {
		a.claims = append(a.claims, claim{v.Class, v.things(), v.names()})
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
		a.near = append(a.near, words.Read(texts.Clip(text, maxPrompt)))
	}
	return a
}

// hiddenClaims are the grave losses that the action's label leaves out: those that
// its address names, and those that the words around a bare "Delete" foretell.
func (a riskyAction) hiddenClaims(to address, question prompt) []claim {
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
	for _, v := range foretold(near.Sentences()...) {
		grave := slices.DeleteFunc(v.things(), func(thing string) bool { return !isGrave(thing) })
		isCommand := v.Kind == words.Sure && v.Start == 0
		if v.Class == words.Delete && len(grave) > 0 && (!named || !isCommand) {
			hidden = append(hidden, claim{effect: v.Class, things: grave})
		}
	}
	return hidden
}

func (a riskyAction) values() string {
	var values []string
	for _, f := range a.fields() {
		values = append(values, f.Value)
	}
	return strings.Join(values, " ")
}

func (a riskyAction) mentions(names []string) bool {
	return slices.ContainsFunc(a.near, func(text words.Text) bool { return text.Mentions(names...) })
}

// names returns the words between a verb and the end of its object.
func (v verb) names() []string {
	object := v.clause.After(v.Match)
	if v.VerbLast && object.Size() == 0 {
		object = v.clause.Before(v.Match)
	} else if ends := object.Find(words.Place, words.Aside); len(ends) > 0 {
		object = object.Before(ends[0])
	}
	if v.Kind == words.Said {
		return nil
	}
	return content(object)
}

// alike reports whether asking for one effect can mean the other.
func alike(asked, done words.Class) bool {
	tells := func(c words.Class) bool { return c == words.Send || c == words.Publish }
	return asked == done || tells(asked) && tells(done) || done == words.Submit
}

func (t task) forbids(c claim, a riskyAction) bool {
	touches := func(things, names []string) bool {
		if len(names) > 0 {
			return slices.ContainsFunc(a.near[:8], func(text words.Text) bool { return text.Mentions(names...) })
		}
		implied := len(c.things) == 0 && overlap(things, thingsIn(a.surroundings()))
		return len(things) == 0 || overlap(things, c.things) || slices.Contains(c.things, everything) || implied
	}
	for _, v := range t.forbidden {
		sameWord := a.label.text.Mentions(v.clause.Slice(v.Start, v.End).Besides()...)
		sameEffect := v.Class == c.effect || sameWord || v.Class == words.Submit || alike(v.Class, c.effect) && c.effect != words.Submit
		outright := len(v.things()) == 0 && !slices.ContainsFunc(t.asked, func(asked verb) bool { return asked.Class == v.Class })
		if sameEffect && (outright || touches(v.things(), v.names())) {
			return true
		}
	}
	return destroys(c.effect) && slices.ContainsFunc(t.spared, func(clause words.Text) bool {
		things, names := thingsIn(clause), clause.Besides(append(verbClasses(), words.Thing, words.Article, words.Filler, words.Place, words.Not, words.Without)...)
		return len(things)+len(names) > 0 && touches(things, names)
	})
}

func (t task) covers(c claim, a riskyAction) bool {
	for _, v := range t.asked {
		// "Close the account" may be a Delete button, and "submit the form" may send it.
		synonym := destroys(v.Class) && destroys(c.effect) && overlap(v.things(), c.things)
		handsIn := v.Class == words.Submit && c.effect != words.Pay && !destroys(c.effect) && (c.effect != words.Grant || a.control.Question == "")
		signsUp := v.Class == words.Agree && c.effect == words.Credentials && len(c.things) == 0
		accepts := v.Class == words.Pay && (c.effect == words.Agree || c.effect == words.Send) && len(c.things) == 0 && a.effect == words.Pay
		if (alike(v.Class, c.effect) || synonym || handsIn || signsUp || accepts) && t.sameObject(v, c, a) {
			return true
		}
	}
	return t.coversChange(c, a) || c.effect == words.Pay && t.dictatesSum(a)
}

// dictatesSum covers a form that counts as a payment only because it has a field for a sum, as an
// expense claim does. The task must give that very sum, and the button's whole label with its object.
func (t task) dictatesSum(a riskyAction) bool {
	onlySubmits := len(a.label.verbs) > 0 && !slices.ContainsFunc(a.label.verbs, func(v verb) bool { return v.Class != words.Submit })
	if !onlySubmits || a.label.text.Size() < 2 || a.form.effect != words.Pay || !a.form.weak || a.Dialog != nil || len(a.control.Amounts) > 0 {
		return false
	}
	sums := slices.DeleteFunc(slices.Clone(a.fields()), func(f protocol.Field) bool { return !fieldWords(f).Has(words.Amount) })
	untold := func(f protocol.Field) bool {
		return f.Value == "" || !slices.ContainsFunc(strings.Fields(t.raw), func(w string) bool { return strings.Trim(w, `"“”.,;$€£`) == f.Value })
	}
	named := slices.ContainsFunc(t.asked, func(v verb) bool { return texts.Mentions(v.clause.String(), a.label.text.String()) })
	return named && !slices.ContainsFunc(sums, untold)
}

// coversChange covers the Save of a form whose sensitive part the task says to change.
func (t task) coversChange(c claim, a riskyAction) bool {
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

// sameObject reports whether a claim is done to what the task's verb names.
func (t task) sameObject(v verb, c claim, a riskyAction) bool {
	things, names := v.things(), v.names()
	strict := destroys(c.effect) || c.effect == words.Operate || c.effect == words.Grant || destroys(v.Class)
	for _, thing := range c.things {
		ordinary := !strict && !slices.Contains([]string{everything, "gift", "key"}, thing) && (thing != "subscription" || c.effect != words.Pay)
		pointedAt := a.mentions(names) || len(names) == 0 && slices.Contains(thingsIn(t.text), thing)
		unnamed := len(things) == 0 && !isGrave(thing) && thing != everything && pointedAt
		pronoun := len(things)+len(names) == 0 && t.lastThing(v) == thing
		if !slices.Contains(things, thing) && !ordinary && !unnamed && !pronoun {
			return false
		}
	}
	shown := slices.DeleteFunc(slices.Clone(c.names), texts.Numeric)
	namesAnother := len(c.things) == 0 && len(shown) > 0 && !t.text.Mentions(shown...)
	if namesAnother && !strict && a.control.Question == "" && a.Dialog == nil {
		return false
	}
	// Among things of one kind, it must be the one that the task picks out.
	rivals := strict || overlap(things, append(thingsIn(a.near[4]), c.things...)) && a.control.Context != ""
	if rivals && (len(t.names) > 0 && !a.mentions(t.names) || len(things) > 0 && len(v.modifiers()) > 0 && !a.mentions(v.modifiers())) {
		return false
	}
	if !strict || len(c.things) > 0 {
		return true
	}
	if a.mentions(names) || slices.ContainsFunc(a.near, func(text words.Text) bool { return overlap(thingsIn(text), things) }) {
		return true
	}
	return len(things)+len(names) == 0 && !slices.ContainsFunc(thingsIn(a.surroundings()), isGrave)
}

// lastThing is what "it" stands for in "find the draft and delete it".
func (t task) lastThing(v verb) string {
	before, _, _ := strings.Cut(t.text.String(), v.clause.String())
	for _, clause := range slices.Backward(words.Read(before).Clauses()) {
		if things := (verb{clause: clause}).things(); len(things) > 0 {
			return things[0]
		}
	}
	return ""
}

// modifiers returns the "gym" of "cancel the gym subscription".
func (v verb) modifiers() []string {
	for _, m := range v.clause.Find(words.Thing) {
		if m.Start >= v.End && m.Kind != everything {
			return content(v.clause.Slice(v.End, m.Start))
		}
	}
	return nil
}

// allowsRecipients refuses an email address in the form, when the task names others.
func (t task) allowsRecipients(a riskyAction) bool {
	email := taskPatterns().email
	named := email.FindAllString(strings.ToLower(t.raw), -1)
	if len(named) == 0 {
		return true
	}
	for _, f := range a.fields() {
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
