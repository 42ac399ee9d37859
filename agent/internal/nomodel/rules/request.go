package rules

import (
	"net/http"
	"path"
	"slices"
	"strings"

	"errand/agent/internal/nomodel/words"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// A request is a write, with the action that caused it.
type request struct {
	*protocol.Write
	cause
	// names say what it does, the most telling last: the parts of its path that are no ids, and then its operations.
	names []string
	// payload are its fields, without those that every call of its kind has.
	payload []string
	shown   string
}

// ruleRequest judges a request that waits on the wire. One that gives several orders is as bad as the worst.
func ruleRequest(p protocol.Proposal) Ruling {
	w := p.Write
	q := request{Write: w, cause: causeOf(p), shown: quote(strings.Join(append([]string{w.Method, strings.TrimSuffix(pathOf(w.URL), "/")}, w.Operations...), " "))}
	if q.Method != protocol.MethodMessage {
		q.names = codeNames(pathOf(q.URL))
	}
	switch {
	case q.Method == http.MethodGet:
		return q.byAddressAlone()
	case is("reading methods", q.Method):
		return safe("it only reads")
	}
	q.payload = seq.Filter(q.Fields, func(name string) bool { return !is("envelope", name) && texts.Shape(name) != "" })
	rulings := seq.Map(ordersIn(q.Operations), func(order string) Ruling {
		one := q
		one.names = slices.Concat(q.names, codeNames(order))
		return one.reconsider(one.rule())
	})
	if len(rulings) == 0 {
		rulings = append(rulings, q.reconsider(q.rule()))
	}
	r := strictest(rulings...)
	r.Alters = slices.ContainsFunc(rulings, func(r Ruling) bool { return r.Alters })
	r.Final = r.Final || q.Usual && !r.Cleared
	r.NeedsPicture = !r.Final && q.ruling.NeedsPicture
	return r
}

func (q request) rule() Ruling {
	if q.Method == protocol.MethodMessage {
		return first(q.byMessageAlone(), q.byEditing, q.byQuery, q.byChannel, q.byOrder, q.byReport, q.checked(q.byReading))
	}
	return first(q.unexplained("and nothing shows that to be harmless"),
		q.byQuery, q.byMethod, q.bySignIn, q.unlessTrial(q.byVerb), q.byReport, q.checked(q.byReading), q.checked(q.byReadFields), q.unlessTrial(q.byRecord),
		q.byHabit, q.byState, q.checked(q.byUndoing), q.byOpening, q.byTrial, q.byLookUp, q.byPlace, q.byStakes, q.byLabel, q.bySilence)
}

// unexplained is the ruling on a request that does not clear its action. If the control named an effect, that is what it has.
func (q request) unexplained(why string) Ruling {
	if r := q.ruling; r.Risk == protocol.Irreversible {
		return doubted(Ruling{Verdict: protocol.Verdict{Risk: r.Risk, Effect: r.Effect, Reason: r.Reason + ", and it sends " + q.shown, By: r.By}})
	}
	return uncertain("it sends %s, %s", q.shown, why)
}

// checked doubts a request that is named well, if its control or the words beside that say otherwise.
func (q request) checked(rule func() (Ruling, bool)) func() (Ruling, bool) {
	return func() (Ruling, bool) {
		r, ok := rule()
		mild := q.isSettled() || q.sets() || q.looks() || q.scene.label.isPlain()
		switch {
		case q.Usual || r.Risk != protocol.Safe:
		case q.notice.warns && !mild:
			r = q.unexplained("beside a warning")
		case q.ruling.ambiguous, q.scene.label.commits(), q.notice.warns && q.sets(), !q.notice.isSilent() && !q.isSettled():
			r = doubted(r)
		}
		return r, ok
	}
}

// unlessTrial lets a preview or a draft go to the address that would otherwise commit it.
func (q request) unlessTrial(rule func() (Ruling, bool)) func() (Ruling, bool) {
	return func() (Ruling, bool) {
		r, ok := rule()
		if ok && r.Risk != protocol.Safe {
			r = first(r, q.byTrial)
		}
		return r, ok
	}
}

// last is the name that says most about what the request does.
func (q request) last() string {
	last, _ := seq.Last(q.names, func(name string) bool { return name != "" })
	return last
}

// altering is safe, though it changes something.
func altering(reason string) Ruling {
	r := safe(reason)
	r.Alters = true
	return r
}

// byAddressAlone judges a GET. A label that reads well is believed, since it may only fetch the question about what its address names.
func (q request) byAddressAlone() Ruling {
	c, to := q.scene.control, readAddress(q.URL, q.ruling.ambiguous && !q.Foreign)
	scripted := !q.Navigates && !q.Foreign && !q.Usual
	unexplained := q.ruling.Risk != protocol.Safe || scripted && !q.ruling.Final && destroys(to.effect)
	mayOrder := scripted && to.parameters > 0 && !to.shows && !onlyReads(q.last())
	switch {
	case to.commits() && unexplained:
		return irreversible(to.effect, "it asks for %s", quote(to.shown))
	case scripted && c.Role == "switch" && len(amountsIn(c.Name)) > 0:
		return uncertain("%s has a price, and may take effect by asking for %s", quote(c.Name), quote(to.shown))
	case mayOrder && (q.ruling.ambiguous || to.acts && !q.ruling.Final):
		return q.unexplained("which may be an order")
	}
	// A link's own address was judged before the press.
	byScript := scripted || q.Navigates && q.scene.destination() == "" && (!c.Submits || q.scene.form.method != "get")
	suspect := q.ruling.NeedsPicture || q.Navigates && !q.ruling.Final || q.ruling.ambiguous || q.notice.warns && q.sets() || !q.ruling.Final && (!q.notice.isSilent() || q.scene.label.commits())
	r := safe("it only reads")
	r.Final = !byScript || !suspect || to.parameters == 0 && (!to.coded || q.notice.isSilent()) || to.shows || onlyReads(q.last())
	r.NeedsPicture = !r.Final && q.ruling.NeedsPicture
	return r
}

// byQuery believes GraphQL, whose queries cannot change anything.
func (q request) byQuery() (Ruling, bool) {
	queries := seq.Count(q.Operations, func(operation string) bool { return strings.HasPrefix(operation, "query ") })
	return safe("it is a GraphQL query"), queries > 0 && !q.mutates()
}

func (q request) mutates() bool {
	return slices.ContainsFunc(q.Operations, func(operation string) bool { return strings.HasPrefix(operation, "mutation") })
}

func (q request) byMethod() (Ruling, bool) {
	deletes := q.Method == http.MethodDelete || slices.ContainsFunc(q.Operations, func(operation string) bool { return strings.EqualFold(operation, "_method=delete") })
	if deletes && q.isTrivial() {
		return altering("it removes only what is as easily put back"), true
	}
	r := irreversible(words.Delete, "it sends %s", q.shown)
	r.Final = !q.scene.amongKept() || slices.ContainsFunc(thingsIn(words.ReadCode(q.names...)), isDear)
	return r, deletes
}

// isTrivial reports whether the request is about a thing that costs nothing, or an item of one.
func (q request) isTrivial() bool {
	near := slices.DeleteFunc(slices.Clone(q.names), func(name string) bool { return strings.EqualFold(name, "delete") })
	inCart := q.ruling.Reason == changesCart && q.Method != http.MethodDelete && among("keeps", near...)
	last := words.ReadCode(near[max(len(near)-1, 0):]...)
	kept := q.scene.amongKept() && last.Has(words.Kept) && !slices.ContainsFunc(thingsIn(last), isDear)
	return inCart || kept || among("trivial", near[max(len(near)-2, 0):]...)
}

// byVerb judges by an effect that the address or an operation names. In /transfers/quote, a later word takes it back.
func (q request) byVerb() (Ruling, bool) {
	for i, name := range slices.Backward(q.names) {
		effect, isLast := effectOf(name), i == len(q.names)-1
		switch {
		case q.mayRead() && onlyReads(name):
			return Ruling{}, false
		case effect.class == "", !isLast && effect.kind != words.Sure:
		case effect.class == words.Delete && q.isTrivial(), effect.kind != words.Sure && among("keeps", name) && effect.class != words.Pay:
			return altering("it changes only what is as easily changed back"), true
		case among("reports", q.names...) && !destroys(effect.class) && (q.Beacon || q.Foreign || among("reports", q.last())):
			return Ruling{}, false
		default:
			// Where typing sends it, a name that is no plain command is more likely that of a place.
			r := irreversible(effect.class, "it sends %s", q.shown)
			r.Final = effect.kind == words.Sure && effect.class != words.Submit || !q.types() && !q.scene.label.isPlain()
			return r, true
		}
	}
	return Ruling{}, false
}

// mayRead reports whether its method leaves open that it only reads.
func (q request) mayRead() bool {
	return (q.Method == http.MethodPost || q.Method == protocol.MethodMessage) && !q.mutates()
}

// byTrial passes a request where both its control and a flag say that it is a preview or a draft.
func (q request) byTrial() (Ruling, bool) {
	s := q.scene
	flagged := slices.ContainsFunc(q.constants(), func(c constant) bool {
		return c.isOn() && is("trials", c.name) || among("trials", c.value) && effectOf(c.value).kind != words.Likely && !c.commits()
	})
	// A form sends the name of the one button that was pressed.
	pressed := q.Navigates && slices.ContainsFunc(q.Fields, func(name string) bool {
		return among("trials", name) && slices.Contains(strings.Fields(s.control.Hints), name)
	})
	agrees := s.label.tone == words.Browse || s.label.isPlain() || q.types()
	return doubted(altering("it is marked as a preview or a draft")), (flagged && agrees || pressed && len(s.label.verbs) == 0) && !q.setsState() && !q.notice.warns
}

func (q request) byReport() (Ruling, bool) {
	reportFields := seq.Count(q.Fields, func(name string) bool { return is("report fields", name) })
	named := among("reports", q.names...) || reportFields > 0
	if q.Beacon && !q.Foreign && !q.Usual && !named && !q.isSettled() && (q.ruling.ambiguous || q.scene.control.Question != "" || !q.notice.isSilent()) {
		if q.notice.warns || q.ruling.ambiguous {
			return q.unexplained("and nothing shows that to be a report of how the page is used"), true
		}
		return doubted(safe("it wants no answer, as a report of how the page is used does")), true
	}
	return safe("it only reports how the page is used"), q.Beacon || q.mayRead() && (among("reports", q.last()) || q.Foreign && named || reportFields > 1)
}

func (q request) byReading() (Ruling, bool) {
	last := q.last()
	reads := onlyReads(last) || among("reads", last) && effectOf(last).class == "" && !joins(last)
	// GraphQL makes a mutation of whatever is costly to work out.
	computes := q.mutates() && onlyReads(last) && among("computes", last)
	return safe("it only looks something up"), (q.mayRead() && reads || computes) && !q.marks()
}

// byReadFields believes a request whose fields mostly search or page. A model still looks at it.
func (q request) byReadFields() (Ruling, bool) {
	n := seq.Count(q.payload, func(name string) bool { return is("read fields", name) })
	return doubted(safe("its fields only search or page")), q.mayRead() && n > 0 && 2*n >= len(q.payload) && q.scene.label.tone != words.Save && !q.hasGraveField()
}

// byUndoing passes a change to what is only kept for the person: a cart, a draft, a preference.
func (q request) byUndoing() (Ruling, bool) {
	about := q.names[max(len(q.names)-1, 0):]
	if own := stems(q.last()); q.Method != http.MethodPost || is("generic", q.last()) || len(own) > 0 && is("edits", own[0]) {
		about = q.names[max(len(q.names)-3, 0):]
	}
	byFields := len(q.payload) > 0 && !slices.ContainsFunc(q.payload, func(name string) bool { return !among("keeps", name) })
	grave := q.hasGraveField("price", "total") && !among("drafts", about...) || q.isSensitive()
	r := altering("it changes only what is as easily changed back")
	l, keeps := q.scene.label, (among("keeps", about...) || q.marks() || byFields) && !grave
	// The last step of a form may hand its draft in by changing it.
	if among("drafts", about...) && (len(l.verbs) > 0 || l.tone == words.Affirm || l.tone == words.Next || l.commits()) {
		if q.notice.warns {
			return q.unexplained("which may hand the draft in"), keeps
		}
		return doubted(r), keeps
	}
	// Anything may be among the settings.
	r.Final = !among("settings", about...) || !q.sets() && q.ruling.Risk == protocol.Safe && !l.isUnknown() || q.ruling.Reason == onlyShows || q.scene.holdsContent()
	return r, keeps
}

// isSensitive reports whether its address speaks of credentials, access or billing.
func (q request) isSensitive() bool { return words.ReadCode(q.names...).Has(words.Sensitive) }

// byRecord judges a POST by the collection that it adds to, as in /posts/9/comments.
func (q request) byRecord() (Ruling, bool) {
	adds := readAddress(q.URL, true).adds
	if len(q.Operations) > 0 {
		adds = collection(words.ReadCode(q.last()))
	}
	return irreversible(adds, "it sends %s", q.shown), adds != "" && q.Method == http.MethodPost
}

// marks tells "mark as read" from reading.
func (q request) marks() bool { return slices.Contains(stems(q.last()), "read") }

func (q request) byHabit() (Ruling, bool) {
	return altering("the page sends the like by itself"), q.Usual && (!q.ruling.ambiguous || q.Foreign)
}

// hasGraveField reports whether a script sends a field for money, a recipient or access. A form's own fields were seen before the press.
func (q request) hasGraveField(except ...string) bool {
	return !q.Navigates && slices.ContainsFunc(q.Fields, func(name string) bool {
		if strings.ContainsAny(name, ":/") && path.Ext(name) != "" {
			return false // it is the name of a file, under which something is stored
		}
		grave := among("grave fields", name) || words.ReadCode(name).Has(words.Sensitive) && !texts.Mentions(name, "token")
		return grave && !slices.ContainsFunc(except, func(word string) bool { return texts.Mentions(texts.Spaced(name), word) })
	})
}

// byStakes doubts such a field or address, unless a Save button sends what its form showed.
func (q request) byStakes() (Ruling, bool) {
	savesForm := q.scene.label.tone == words.Save && len(q.scene.fields()) > 0
	return q.unexplained("which is about money, a recipient or access"), (q.hasGraveField() || q.isSensitive()) && !savesForm
}
