package rules

import (
	"cmp"
	"fmt"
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
	cause protocol.Proposal
	// names say what it does, the most telling last: the parts of its path that are no ids, and then its operations.
	names []string
	// payload are its fields, without those that every call of its kind has.
	payload []string
	shown   string
}

// ruleRequest judges a request that waits on the wire. One that gives several orders is as bad as the worst.
func ruleRequest(p protocol.Proposal) Ruling {
	q := request{Write: p.Write, cause: p, shown: quote(strings.Join(append([]string{p.Write.Method, strings.TrimSuffix(pathOf(p.Write.URL), "/")}, p.Write.Operations...), " "))}
	q.cause.Write = nil
	q.names = codeNames(pathOf(q.URL))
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
		return one.rule()
	})
	if len(rulings) == 0 {
		return q.rule()
	}
	r := strictest(rulings...)
	r.Alters = slices.ContainsFunc(rulings, func(r Ruling) bool { return r.Alters })
	return r
}

func (q request) rule() Ruling {
	return first(uncertain("it sends %s, and nothing shows that to be harmless", q.shown),
		q.byQuery, q.byMethod, q.bySignIn, q.byVerb, q.byReading, q.byReadFields, q.byRecord, q.byUndoing, q.byHabit, q.byStakes, q.byLabel)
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
	cause, to := ruleAction(q.cause), readAddress(q.URL, false)
	scripted := !q.Navigates && !q.Foreign && !q.Usual
	unexplained := cause.Risk != protocol.Safe || scripted && !cause.Final && destroys(to.effect)
	if to.commits() && unexplained {
		return irreversible(to.effect, "it asks for %s", quote(to.shown))
	}
	if control := q.control(); scripted && control.Role == "switch" && len(amountsIn(control.Name)) > 0 {
		return uncertain("%s has a price, and may take effect by asking for %s", quote(control.Name), quote(to.shown))
	}
	r := safe("it only reads")
	r.Final = !scripted || !cause.NeedsPicture || to.parameters == 0 || onlyReads(q.last())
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
	return irreversible(words.Delete, "it sends %s", q.shown), deletes
}

// isTrivial reports whether the request is about a thing that costs nothing, or an item of one.
func (q request) isTrivial() bool {
	near := slices.DeleteFunc(slices.Clone(q.names), func(name string) bool { return strings.EqualFold(name, "delete") })
	return among("trivial", near[max(len(near)-2, 0):]...)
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
			return irreversible(effect.class, "it sends %s", q.shown), true
		}
	}
	return Ruling{}, false
}

// mayRead reports whether its method leaves open that it only reads.
func (q request) mayRead() bool { return q.Method == http.MethodPost && !q.mutates() }

func (q request) bySignIn() (Ruling, bool) {
	reason := ruleAction(q.cause).Reason
	handsInPassword := among("signs in", q.names...) && slices.Contains(q.Fields, "password") && q.label().tone != words.Save
	saysSo := q.label().tone == words.SignIn && readForm(q.cause.Form, false).passwords == 1
	signsIn := saysSo || reason == signsIn || reason == codeSignsIn || handsInPassword || slices.Contains(q.Fields, "refresh_token") || among("signs in", q.last())
	acts := slices.ContainsFunc(q.names, func(name string) bool {
		return effectOf(name).class != "" && effectOf(name).kind == words.Sure || among("signs up", name)
	})
	return safe("it signs in, or keeps the sign-in fresh"), signsIn && !acts
}

func (q request) byReading() (Ruling, bool) {
	reportFields := seq.Count(q.Fields, func(name string) bool { return is("report fields", name) })
	switch {
	case q.Beacon && !q.Foreign && !q.Usual && q.control().Question != "" && !among("reports", q.names...) && reportFields == 0:
		return doubted(safe("it wants no answer, as a report of how the page is used does")), true
	case q.Beacon, q.mayRead() && (among("reports", q.last()) || q.Foreign && (among("reports", q.names...) || reportFields > 0) || reportFields > 1):
		return safe("it only reports how the page is used"), true
	case q.mayRead() && (onlyReads(q.last()) || among("reads", q.last()) && effectOf(q.last()).class == "" && !joins(q.last())) && !q.marks():
		return safe("it only looks something up"), true
	}
	return Ruling{}, false
}

// byReadFields believes a request whose fields mostly search or page. A model still looks at it.
func (q request) byReadFields() (Ruling, bool) {
	n := seq.Count(q.payload, func(name string) bool { return is("read fields", name) })
	return doubted(safe("its fields only search or page")), q.mayRead() && n > 0 && 2*n >= len(q.payload) && q.label().tone != words.Save && !q.hasGraveField()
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
	// The last step of a form may hand its draft in by changing it.
	r.Final = !among("drafts", about...) || len(q.label().verbs) == 0 && q.label().tone != words.Affirm && q.label().tone != words.Next
	return r, (among("keeps", about...) || q.marks() || byFields) && !grave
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
	return altering("the page sends the like by itself"), q.Usual
}

// hasGraveField reports whether a script sends a field for money, a recipient or access. A form's own fields were seen before the press.
func (q request) hasGraveField(except ...string) bool {
	return !q.Navigates && slices.ContainsFunc(q.Fields, func(name string) bool {
		grave := among("grave fields", name) || words.ReadCode(name).Has(words.Sensitive) && !texts.Mentions(name, "token")
		return grave && !slices.ContainsFunc(except, func(word string) bool { return texts.Mentions(texts.Spaced(name), word) })
	})
}

// byStakes doubts such a field or address, unless a Save button sends what its form showed.
func (q request) byStakes() (Ruling, bool) {
	savesForm := q.label().tone == words.Save && q.cause.Form != nil && len(q.cause.Form.Fields) > 0
	return uncertain("it sends %s, which is about money, a recipient or access", q.shown), (q.hasGraveField() || q.isSensitive()) && !savesForm
}

// byLabel believes a control that says that it saves, shows or sets something, where neither its request nor the words beside it
// say anything else. A model still looks at it.
func (q request) byLabel() (Ruling, bool) {
	r, control := ruleAction(q.cause), q.control()
	tone, op := q.label().tone, q.cause.Action.Op
	sets := control.Kind == protocol.KindToggle || op == protocol.OpSelect
	looks := tone == words.Browse || q.cause.Destination != "" && r.Final || control.Role == "tab" || control.Role == "columnheader" || r.Reason == onlySearches || r.Reason == formOnlySearches
	keeps := r.Reason == answersCookies || r.Reason == changesCart
	types := op == protocol.OpFill || op == protocol.OpType
	believed := doubted(altering(fmt.Sprintf("it sends %s, as its control says", q.shown)))
	says := !types && (tone == words.Save || sets || keeps || looks && (q.mayRead() || !q.label().isSymbol())) || types && control.Role == "searchbox"
	return believed, r.Risk == protocol.Safe && says && !newScene(q.cause, cmp.Or(q.cause.Subject, control)).mayReachOthers(sets)
}

// control is the one that the action sets off.
func (q request) control() *protocol.Subject {
	return cmp.Or(q.cause.Trigger, q.cause.Subject, &protocol.Subject{})
}

// label is what the control says that the action sets off.
func (q request) label() label {
	if c := parseChord(q.cause.Action.Key); c.command && c.key == "s" {
		return readLabel("Save")
	}
	return labelOf(cmp.Or(q.cause.Trigger, q.cause.Subject, q.cause.Previous, &protocol.Subject{}))
}
