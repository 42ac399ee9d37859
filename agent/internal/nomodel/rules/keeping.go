package rules

import (
	"net/http"
	"slices"
	"strings"

	"errand/agent/internal/nomodel/words"
	"errand/internal/texts"
	"errand/protocol"
)

// byUndoing passes a change to what is only kept for the person: a cart, a draft, a preference.
func (q request) byUndoing() (Ruling, bool) {
	about := q.about(1)
	own, shipsCart := stems(q.last()), among("carts", q.about(3)...) && among("shipping", q.last())
	if q.Method != http.MethodPost || is("generic", q.last()) || len(own) > 0 && is("edits", own[0]) || shipsCart {
		about = q.about(3)
	}
	byFields := len(q.payload) > 0 && !slices.ContainsFunc(q.payload, func(name string) bool { return !among("keeps", name) })
	grave := q.hasGraveField("price", "total", "visibility") && !among("drafts", about...) || q.isSensitive() || q.typesSecret() || q.givesConsent()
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

// marks tells "mark as read" from reading.
func (q request) marks() bool { return slices.Contains(stems(q.last()), "read") }

// isTrivial reports whether the request is about a thing that costs nothing, or an item of one.
func (q request) isTrivial() bool {
	near := slices.DeleteFunc(slices.Clone(q.names), func(name string) bool { return strings.EqualFold(name, "delete") || recordName().MatchString(name) })
	inCart := q.ruling.Reason == changesCart && (q.Method != http.MethodDelete && among("keeps", near...) || among("carts", near...) || among("items", near...))
	last := words.ReadCode(near[max(len(near)-1, 0):]...)
	kept := q.scene.amongKept() && last.Has(words.Kept) && !slices.ContainsFunc(thingsIn(last), isDear)
	return inCart || kept || among("carts", q.names...) && among("items", q.about(2)...) || within("trivial", near[max(len(near)-2, 0):]...) && !q.typesSecret()
}

// recordName matches a part of a path such as "sku-7712".
var recordName = texts.Pattern(`\d{3}`)

// byTrial passes a request where both its control and a flag say that it is a preview or a draft.
func (q request) byTrial() (Ruling, bool) {
	s := q.scene
	flagged := slices.ContainsFunc(q.constants(), func(c constant) bool {
		return c.isOn() && (is("trials", c.name) || is("trials", strings.Join(stems(c.name), ""))) || among("trials", c.value) && effectOf(c.value).kind != words.Likely && !c.commits()
	})
	// A form sends the name of the one button that was pressed.
	pressed := q.Navigates && slices.ContainsFunc(q.Fields, func(name string) bool {
		return among("trials", name) && slices.Contains(strings.Fields(s.control.Hints), name)
	})
	agrees := among("trials", s.label.shown) || s.label.tone == words.Browse || s.label.isPlain() || q.types()
	return doubted(altering("it is marked as a preview or a draft")), (flagged && agrees || pressed && len(s.label.verbs) == 0) && !q.setsState() && !q.notice.warns
}

// mayBeTrial reports whether it switches on a draft or a preview, which its control does not gainsay.
func (q request) mayBeTrial() bool {
	return q.ruling.Risk == protocol.Safe && slices.ContainsFunc(q.constants(), func(c constant) bool { return c.isOn() && among("trials", c.name) })
}

// byKeeping believes a word for what is only kept, where it stands further up the address, inside a longer word or as a switch in the body.
func (q request) byKeeping() (Ruling, bool) {
	switched := slices.ContainsFunc(q.constants(), func(c constant) bool {
		return (c.value == "true" || c.value == "false") && (among("keeps", c.name) || among("may keep", c.name)) && !among("consents", c.name)
	})
	named := within("keeps", q.last()) || among("may keep", q.last()) || is("generic", q.last()) && within("keeps", q.about(2)...)
	// Settings, consents and drafts have rules of their own. A server action is posted to its page's address, whatever it does.
	excepted := among("settings", q.about(2)...) || among("consents", q.names...) || among("drafts", q.names...) || pathOf(q.URL) == pathOf(q.scene.URL)
	inList := among("trivial", q.names...) && !among("live", q.names...) && !among("changes", q.last()) && (len(q.payload) == 0 || q.Method == http.MethodPut)
	open := (q.ruling.Risk == protocol.Safe || q.ruling.unclear) && (!q.notice.speaks || q.scene.label.tone != words.Next)
	return doubted(altering("it is about what is only kept for the person")),
		open && (switched || named && !excepted || inList) && !q.isGainsaid() && !q.hasGraveField() && !q.isSensitive() && !q.typesSecret()
}
