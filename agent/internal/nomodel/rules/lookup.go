package rules

import (
	"slices"
	"strings"

	"errand/agent/internal/nomodel/words"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// The rules here find weaker signs that a request only looks something up.
// None is sure enough to count as reading, and a model still looks at what they pass.

// isGainsaid reports whether the label, the page or the request has any sign of an effect.
func (q request) isGainsaid() bool {
	l := q.scene.label
	agrees := l.tone == words.Affirm && q.scene.control.Question != ""
	commits := q.commitsByName() && !among("may read", q.last()) && !among("paging", q.payload...)
	return agrees || commits || l.commits() && !q.ruling.ambiguous || q.notice.warns || q.tellsOthers() || q.switchesOn()
}

// byLookUp believes a constant or a button's own name that says what to show, as in go=preview, or a record that is a draft.
func (q request) byLookUp() (Ruling, bool) {
	constants, l := q.constants(), q.scene.label
	pressed := seq.Filter(q.Fields, func(name string) bool { return q.Navigates && strings.Contains(q.scene.control.Hints, name) })
	reads := among("reads", pressed...) || slices.ContainsFunc(constants, func(c constant) bool {
		return onlyReads(c.value) || is("formats", c.value) || c.isOrder() && (namesLookUpPlace(c.value) || among("paging", c.value))
	})
	keeps := slices.ContainsFunc(constants, func(c constant) bool {
		return is("trials", c.value) || is("trivial", c.value) || is("may keep", c.value) && (c.isOrder() || c.name == "name") || c.isOrder() && among("keeps", c.value)
	})
	ordered := slices.ContainsFunc(constants, func(c constant) bool { return c.commits() && !onlyReads(c.value) && !among("trivial", c.value) })
	unannounced := !q.notice.speaks || len(l.verbs) == 0 && l.tone != words.Affirm || len(pressed) > 0
	gainsaid := q.isGainsaid() && (!among("reads", pressed...) || q.notice.warns)
	grave := q.hasGraveField() && (!q.ordersReading() || q.ruling.Risk != protocol.Safe)
	r := doubted(altering("one of its values says that it only shows or keeps something"))
	return r, (reads && q.mayRead() || keeps) && unannounced && !gainsaid && !grave && !ordered
}

// byPlace believes a request to a part of a site that is for looking, as in /search/flights, one that asks for a page or a period
// of something, and one that adds a quantity to a list of items.
func (q request) byPlace() (Ruling, bool) {
	l := q.scene.label
	names := append(seq.Map(q.constants(), func(c constant) string { return c.name }), q.payload...)
	views := seq.Count(q.payload, func(name string) bool { return is("read fields", name) || is("view fields", name) })
	sure := namesLookUpPlace(q.names...) || slices.ContainsFunc(names, isForPaging) && q.scene.form.prose == ""
	mayRead := (within("may read", q.last()) || within("computes", q.last()) || views > 0 && 2*views >= len(q.payload)) && q.scene.form.prose == "" && l.tone != words.Save
	fills := is("items", q.last()) && among("quantities", q.Fields...)
	announced := q.notice.hints || q.notice.charges && !q.looks() && !l.isPlain() && !sure
	// A calculator is given sums.
	grave := q.hasGraveField() && !within("calculators", q.names...)
	contrary := q.isGainsaid() || announced || grave || among("edits", q.last()) || among("adds", q.last())
	return doubted(altering("its address or its fields are those of a look-up")), q.mayRead() && (sure && l.tone != words.Save || mayRead || fills) && !contrary
}

// namesLookUpPlace reports whether any of the names is that of a search, a calculator or the like.
func namesLookUpPlace(names ...string) bool {
	return within("looking", names...) || within("calculators", names...)
}

// isForPaging reports whether a field pages, sorts or filters. A page's id does not.
func isForPaging(field string) bool {
	return among("paging", field) && !slices.Contains(stems(field), "id")
}

// byLookUpForm believes the short fields of a page that is named for searching or reckoning, whatever they are posted to.
func (q request) byLookUpForm() (Ruling, bool) {
	s := q.scene
	handsIn := (q.Echoes || s.posts() || s.form.entries > 0) && s.form.prose == "" && s.form.contact == "" && s.form.passwords == 0 && !q.hasGraveField("amount", "price", "total")
	return doubted(altering("it hands in the form of a page that is for looking things up")), q.mayRead() && s.isForLookUps() && handsIn && !q.isGainsaid() && s.label.tone != words.Save
}

// isForLookUps reports whether the page's address or its title names a search, a calculator or the like.
func (s scene) isForLookUps() bool {
	title := texts.Clip(s.Title, maxLabel)
	return namesLookUpPlace(pathOf(s.URL), title) || words.Read(title).Has(words.LookUp)
}

// byNoun believes a stored GraphQL operation that is named for a thing and not for a change, as queries are by custom.
func (q request) byNoun() (Ruling, bool) {
	stored := slices.Contains(q.Fields, "persistedQuery") && len(q.Operations) == 1 && !q.mutates()
	tone := q.scene.label.tone
	passive := q.ruling.Risk == protocol.Safe && tone != words.Next && tone != words.Affirm && tone != words.Save && tone != words.Decline && !q.sets()
	return doubted(altering("its operation is named as a query is")), stored && passive && !among("changes", q.last()) && !q.isGainsaid() && !q.hasGraveField()
}
