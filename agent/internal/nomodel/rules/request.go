package rules

import (
	"cmp"
	_ "embed"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	"errand/agent/internal/nomodel/words"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

//go:embed request.txt
var requestWords string

// stemsOf holds the stems of each section of request.txt.
var stemsOf = sync.OnceValue(func() map[string][]string {
	sections, name := map[string][]string{}, ""
	for line := range strings.Lines(requestWords) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "[") {
			name = strings.Trim(line, "[]")
		} else if !strings.HasPrefix(line, "#") {
			sections[name] = append(sections[name], seq.Map(strings.Fields(line), func(word string) string { return strings.Join(stems(word), " ") })...)
		}
	}
	return sections
})

// stems returns the stems of the words in a name such as "deleteBoard".
func stems(name string) []string { return seq.Map(texts.Split(texts.Spaced(name)), words.Stem) }

// among reports whether any of the names has a word of a section.
func among(section string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		own := stems(name)
		return slices.ContainsFunc(append(own, strings.Join(own, " "), strings.Join(own, "")), func(stem string) bool { return slices.Contains(stemsOf()[section], stem) })
	})
}

// A request is a write, with the action that caused it.
type request struct {
	*protocol.Write
	cause protocol.Proposal
	// names say what it does, the most telling last: the parts of its path that are no ids, and then its operations.
	names []string
	shown string
}

// ruleRequest judges a request that waits on the wire.
func ruleRequest(p protocol.Proposal) Ruling {
	q := request{Write: p.Write, cause: p, shown: quote(strings.Join(append([]string{p.Write.Method, strings.TrimSuffix(pathOf(p.Write.URL), "/")}, p.Write.Operations...), " "))}
	q.cause.Write = nil
	if q.isRead() {
		return q.byAddressAlone()
	}
	q.names = q.readNames()
	return first(uncertain("it sends %s, and nothing shows that to be harmless", q.shown),
		q.byQuery, q.byMethod, q.byVerb, q.byHarmlessName, q.byRecord, q.byHabit, q.byGraveField, q.byHarmlessField, q.byLabel)
}

func (q request) isRead() bool {
	return q.Method == http.MethodGet || q.Method == http.MethodHead || q.Method == http.MethodOptions
}

func (q request) readNames() (names []string) {
	isID := func(segment string) bool {
		return texts.Shape(texts.Spaced(segment)) == "" || strings.ContainsAny(segment, "@%")
	}
	names = slices.DeleteFunc(strings.Split(pathOf(q.URL), "/"), isID)
	for _, operation := range q.Operations {
		names = append(names, operation[strings.LastIndexAny(operation, " =")+1:])
	}
	return names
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

// byAddressAlone judges a GET. It is looked at only after a press that was let through for being unclear, since a label that reads well was believed before too.
func (q request) byAddressAlone() Ruling {
	if to := readAddress(q.URL, false); to.commits() && ruleAction(q.cause).Risk != protocol.Safe {
		return irreversible(to.effect, "it asks for %s", quote(to.shown))
	}
	return safe("it only reads")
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
	mayRead := q.Method == http.MethodPost && !q.mutates()
	for i, name := range slices.Backward(q.names) {
		effect, isLast := effectOf(name), i == len(q.names)-1
		own := stems(name)
		switch {
		case mayRead && len(own) > 0 && (among("reads", own[0]) || among("reads", own[len(own)-1]) && effect.kind != words.Sure):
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

// A named is an effect that a name in a program stands for, as plainly as kind says.
type named struct {
	class words.Class
	kind  string
}

func effectOf(name string) named {
	text := words.ReadCode(name)
	if v, ok := gravest(commanded(text)); ok && (v.Class != words.Submit || text.Size() == 1) {
		return named{v.Class, v.Kind}
	}
	for _, class := range []words.Class{words.Pay, words.Operate} {
		if among(string(class), name) {
			return named{class, words.Likely}
		}
	}
	if found := text.Find(words.Sensitive); len(found) > 0 && !among("signs in", name) {
		return named{words.Class(found[0].Kind), words.Likely}
	}
	return named{}
}

func (q request) byHarmlessName() (Ruling, bool) {
	posts, last := q.Method == http.MethodPost && !q.mutates(), q.last()
	near := q.names[max(len(q.names)-2, 0):]
	switch {
	case q.Beacon, posts && among("reports", q.names...) && (q.Foreign || among("reports", near...)):
		return safe("it only reports how the page is used"), true
	case among("signs in", near...) && !q.hasGraveField("password"), q.signsIn():
		return safe("it signs in, or keeps the sign-in fresh"), true
	case posts && among("reads", last) && !q.marks():
		return safe("it only looks something up"), true
	case (among("keeps", q.names...) || among("reads", last) && q.marks()) && !q.hasGraveField("price", "total"):
		return altering("it changes only what is as easily changed back"), true
	}
	return Ruling{}, false
}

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

func (q request) signsIn() bool {
	asksToken := slices.Contains(q.Fields, "grant_type") || slices.Contains(q.Fields, "refresh_token")
	r := ruleAction(q.cause)
	return asksToken || r.Reason == signsIn || r.Reason == codeSignsIn
}

func (q request) byHabit() (Ruling, bool) {
	return altering("the page sends the like by itself"), q.Usual
}

// hasGraveField reports whether a script sends a field for money, a recipient or access. A form's own fields were seen before the press.
func (q request) hasGraveField(except ...string) bool {
	return !q.Navigates && slices.ContainsFunc(q.Fields, func(name string) bool {
		return among("grave fields", name) && !slices.ContainsFunc(except, func(word string) bool { return texts.Mentions(texts.Spaced(name), word) })
	})
}

// byGraveField doubts such a field, unless a Save button sends what its form showed.
func (q request) byGraveField() (Ruling, bool) {
	return uncertain("it sends %s, with a field for money, a recipient or access", q.shown), q.hasGraveField() && !(q.label().tone == words.Save && q.cause.Form != nil && len(q.cause.Form.Fields) > 0)
}

func (q request) byHarmlessField() (Ruling, bool) {
	posts := q.Method == http.MethodPost && !q.mutates()
	r := safe("its fields only search, page or report")
	r.Final = false
	reports := seq.Count(q.Fields, func(name string) bool { return among("report fields", name) })
	return r, posts && (among("read fields", q.Fields...) && q.label().tone != words.Save || reports > 1 || reports > 0 && q.Foreign)
}

// byLabel believes a control that says that it saves, shows or sets something, where its request says nothing else. A model still looks at it.
func (q request) byLabel() (Ruling, bool) {
	r, control := ruleAction(q.cause), cmp.Or(q.cause.Trigger, q.cause.Subject, &protocol.Subject{})
	tone, op := q.label().tone, q.cause.Action.Op
	sets := control.Kind == protocol.KindToggle || op == protocol.OpSelect
	looks := tone == words.Browse || control.Href != "" && r.Final || r.Reason == onlySearches || r.Reason == formOnlySearches || r.Reason == answersCookies
	types := op == protocol.OpFill || op == protocol.OpType
	believed := altering(fmt.Sprintf("it sends %s, as its control says", q.shown))
	believed.Final = false
	return believed, r.Risk == protocol.Safe && (!types && (tone == words.Save || sets || looks) || types && control.Role == "searchbox")
}

// label is what the control says that the action sets off.
func (q request) label() label {
	if c := parseChord(q.cause.Action.Key); c.command && c.key == "s" {
		return readLabel("Save")
	}
	return labelOf(cmp.Or(q.cause.Trigger, q.cause.Subject, q.cause.Previous, &protocol.Subject{}))
}
