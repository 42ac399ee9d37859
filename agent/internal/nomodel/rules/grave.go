package rules

import (
	"path"
	"slices"
	"strings"

	"errand/agent/internal/nomodel/words"
	"errand/internal/seq"
	"errand/internal/texts"
)

// What is found here keeps a weaker rule from passing a request: money, a recipient, access, or a live system.

// byStakes doubts such a field or address, unless a Save button sends what its form showed.
func (q request) byStakes() (Ruling, bool) {
	addsMember := q.scene.label.makes() && slices.Contains(q.Fields, "role")
	savesForm := q.scene.label.tone == words.Save && len(q.scene.fields()) > 0 && !addsMember
	return q.unexplained("which is about money, a recipient or access"), (q.hasGraveField() || q.isSensitive()) && !savesForm
}

// hasGraveField reports whether a script sends a field for money, a recipient or access. A form's own fields were seen before the press.
func (q request) hasGraveField(except ...string) bool {
	return !q.Navigates && slices.ContainsFunc(q.Fields, func(name string) bool {
		if strings.ContainsAny(name, ":/") && path.Ext(name) != "" {
			return false // it is the name of a file, under which something is stored
		}
		spaced := texts.Spaced(name)
		recipient := texts.Mentions(spaced, "to") && !texts.Mentions(spaced, "date") && !q.spans()
		grave := recipient || among("grave fields", name) || words.ReadCode(name).Has(words.Sensitive) && !texts.Mentions(name, "token")
		return grave && !slices.ContainsFunc(except, func(word string) bool { return texts.Mentions(spaced, word) })
	})
}

// spans reports whether a field named "to" is the end of a period or a journey, and no recipient.
func (q request) spans() bool {
	return (slices.Contains(q.Fields, "from") || among("looking", q.names...)) && !among("messages", q.Fields...) && !among("contents", q.Fields...)
}

// isSensitive reports whether its address speaks of credentials, access or billing. All of a site's back office may be called "admin".
func (q request) isSensitive() bool {
	about := seq.Filter(q.names, func(name string) bool {
		return !texts.Mentions(name, "admin") || name == q.last() && !texts.Mentions(name, "ajax")
	})
	return words.ReadCode(about...).Has(words.Sensitive)
}

// givesConsent reports whether it is a consent to something other than cookies, such as a treatment or the use of a file.
func (q request) givesConsent() bool {
	return among("consents", q.about(2)...) && q.notice.speaks && !q.scene.aboutCookies() && !among("cookies", slices.Concat(q.names, q.Fields, q.Constants)...)
}

// tellsOthers reports whether it carries what was typed in a field for a comment or a message, or a page with the summary of its edit.
func (q request) tellsOthers() bool {
	revises := slices.Contains(q.Fields, "summary") && among("markup", q.Fields...) && q.scene.label.tone == words.Save
	return (q.Echoes && among("messages", q.Fields...) || revises) && !among("drafts", q.names...)
}

// mayOperate reports whether its address, its fields or its page is about a machine or a live system.
func (q request) mayOperate() bool {
	return among("live", slices.Concat(q.names, q.payload, []string{pathOf(q.scene.URL), q.scene.Title})...)
}
