package rules

import (
	"net/http"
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
	if body := slices.Index(q.Fields, "Body"); body >= 0 && body+1 < len(q.Fields) && (body == 0 || q.Fields[0] == "Envelope") {
		q.names = append(q.names, q.Fields[body+1]) // SOAP names its call by the body's first element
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
		q.byHabit, q.byState, q.checked(q.byUndoing), q.byOpening, q.byTrial, q.byLookUp, q.byPlace, q.byLookUpForm, q.byNoun, q.byKeeping, q.byStakes, q.byLabel, q.bySilence)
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

// about returns its last few names.
func (q request) about(n int) []string { return q.names[max(len(q.names)-n, 0):] }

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
	to.acts = to.acts || among("acts", q.last())
	switch {
	case to.commits() && unexplained:
		r := irreversible(to.effect, "it asks for %s", quote(to.shown))
		r.Final = !q.ruling.ambiguous || !q.Navigates
		return r
	case scripted && q.scene.label.text.Has(words.Commits) && to.particular && slices.ContainsFunc(q.names, func(name string) bool { return destroys(effectOf(name).class) }):
		return q.unexplained("which may be an order")
	case scripted && c.Role == "switch" && len(amountsIn(c.Name)) > 0:
		return uncertain("%s has a price, and may take effect by asking for %s", quote(c.Name), quote(to.shown))
	case mayOrder && (q.ruling.ambiguous || to.acts && (!q.ruling.Final || q.notice.warns) || to.signed && q.notice.warns):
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
	// A switch that is turned off, and a setting that is reset, are often a DELETE.
	mayUndo := q.scene.amongKept() || q.sets() || q.scene.label.isHarmless() && within("keeps", q.names...)
	r.Final = !mayUndo || slices.ContainsFunc(thingsIn(words.ReadCode(q.about(1)...)), isDear)
	return r, deletes
}

// byVerb judges by an effect that the address or an operation names. In /transfers/quote, a later word takes it back.
func (q request) byVerb() (Ruling, bool) {
	for i, name := range slices.Backward(q.names) {
		effect, isLast := effectOf(name), i == len(q.names)-1
		switch {
		case q.mayRead() && onlyReads(name):
			return Ruling{}, false
		case effect.class == "", !isLast && effect.kind != words.Sure:
		case !isLast && !destroys(effect.class) && is("drafts", q.last()), effect.kind != words.Sure && q.mayOnlyRead(name):
			return Ruling{}, false
		case effect.class == words.Delete && q.isTrivial(), effect.kind != words.Sure && among("keeps", name) && effect.class != words.Pay && !q.givesConsent():
			return altering("it changes only what is as easily changed back"), true
		case among("reports", q.names...) && !destroys(effect.class) && (q.Beacon || q.Foreign && !isLast || among("reports", q.last())):
			return Ruling{}, false
		default:
			r := irreversible(effect.class, "it sends %s", q.shown)
			r.Final = q.meansIt(effect, isLast)
			return r, true
		}
	}
	return Ruling{}, false
}

// meansIt reports whether a name for an effect is beyond a model's doubt. After typing or a mild control, one that is
// no plain command is more likely that of a place. An order to a draft may only edit it.
func (q request) meansIt(effect named, isLast bool) bool {
	if effect.class == words.Submit || q.mayBeTrial() || len(q.Operations) > 0 && !q.mutates() && among("drafts", q.about(2)...) && effect.class == words.Delete {
		return false
	}
	mild := q.types() || q.scene.label.isPlain() || q.looks() || q.ruling.ambiguous
	return isLast && effect.kind == words.Sure || !mild && (isLast || !q.sets())
}

// mayOnlyRead reports whether a name's word for an effect is a noun, by the word that it ends in or by fields that page: "schedulePage".
func (q request) mayOnlyRead(name string) bool {
	own := stems(name)
	reads := len(own) > 1 && is("may read", own[len(own)-1]) || q.ordersReading() || among("paging", q.payload...) && !q.hasGraveField()
	return reads && q.Method == http.MethodPost && !q.scene.label.commits() && (q.ruling.Risk == protocol.Safe || q.ruling.ambiguous)
}

// ordersReading reports whether one of its values tells the server to show something.
func (q request) ordersReading() bool {
	return slices.ContainsFunc(q.constants(), func(c constant) bool { return c.isOrder() && onlyReads(c.value) })
}

// mayRead reports whether its method leaves open that it only reads.
func (q request) mayRead() bool {
	return (q.Method == http.MethodPost || q.Method == protocol.MethodMessage) && !q.mutates()
}

func (q request) byReport() (Ruling, bool) {
	reportFields := seq.Count(q.Fields, func(name string) bool { return is("report fields", name) })
	named := among("reports", q.names...) && (q.Beacon || !q.commitsByName()) || reportFields > 0
	if q.Beacon && !q.Foreign && !q.Usual && !named && !q.isSettled() && (q.ruling.ambiguous || q.scene.control.Question != "" || !q.notice.isSilent()) {
		if q.notice.warns || q.ruling.ambiguous {
			return q.unexplained("and nothing shows that to be a report of how the page is used"), true
		}
		return doubted(safe("it wants no answer, as a report of how the page is used does")), true
	}
	return safe("it only reports how the page is used"), q.Beacon || q.mayRead() && (among("reports", q.last()) || q.Foreign && named || reportFields > 1)
}

func (q request) commitsByName() bool {
	return effectOf(q.last()).class != "" || among("acts", q.last())
}

func (q request) byReading() (Ruling, bool) {
	last := q.last()
	// GraphQL makes a mutation of whatever is costly to work out.
	own := stems(last)
	computes := q.mutates() && (onlyReads(last) && among("computes", last) || len(own) > 1 && is("computes", own[len(own)-1]) && !among("changes", last) && effectOf(last).kind != words.Sure)
	return safe("it only looks something up"), (q.mayRead() && namesReading(last) || computes) && !q.marks()
}

// byReadFields believes a request whose fields mostly search or page. A model still looks at it.
func (q request) byReadFields() (Ruling, bool) {
	n := seq.Count(q.payload, func(name string) bool { return is("read fields", name) })
	return doubted(safe("its fields only search or page")), q.mayRead() && n > 0 && 2*n >= len(q.payload) && q.scene.label.tone != words.Save && !q.hasGraveField()
}

// byRecord judges a POST by the collection that it adds to, as in /posts/9/comments.
func (q request) byRecord() (Ruling, bool) {
	adds := readAddress(q.URL, true).adds
	if len(q.Operations) > 0 {
		adds = collection(words.ReadCode(q.last()))
	}
	if about := q.about(2); adds == "" && len(about) == 2 && is("adds", about[1]) {
		adds = collection(words.ReadCode(about[0]))
	}
	r := irreversible(adds, "it sends %s", q.shown)
	r.Final = !q.looks() && q.scene.label.tone != words.Next
	return r, adds != "" && q.Method == http.MethodPost
}

func (q request) byHabit() (Ruling, bool) {
	return altering("the page sends the like by itself"), q.Usual && (!q.ruling.ambiguous || q.Foreign)
}
