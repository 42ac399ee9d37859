package rules

import (
	"cmp"
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"

	"errand/agent/internal/nomodel/words"
	"errand/internal/seq"
	"errand/protocol"
)

// The rules here are for a request whose address and operations name nothing that a list knows.
// Its constants, its control and the words beside that have to tell, and a model still looks at what they pass.

// A constant is one of a request's values that is a word of the program.
type constant struct{ name, value string }

func (q request) constants() []constant {
	return seq.Map(q.Constants, func(pair string) constant {
		at := strings.LastIndexByte(pair, '=')
		return constant{pair[:max(at, 0)], pair[at+1:]}
	})
}

// isOrder reports whether its name is one for what the server is to do, as "reqCmd" is.
func (c constant) isOrder() bool { return among("orders", c.name) }

func (c constant) isOn() bool { return !is("off", c.value) }

// commits reports whether the value names an effect, or the state that one leaves, as "published" does.
func (c constant) commits() bool {
	return is("acts", c.value) || is("outcomes", c.value) || slices.ContainsFunc(mentioned(words.ReadCode(c.value)), func(v verb) bool { return v.Kind == words.Sure || v.Kind == words.Said })
}

// setsState reports whether it says what a thing is to become, and that is an effect.
func (q request) setsState() bool {
	return slices.ContainsFunc(q.constants(), func(c constant) bool { return is("states", c.name) && c.commits() })
}

// switchesOn reports whether a field that is named for an effect is set, as in notify=true.
func (q request) switchesOn() bool {
	return slices.ContainsFunc(q.constants(), func(c constant) bool {
		return (c.value == "true" || c.value == "1") && (among("acts", c.name) || is("outcomes", c.name) || among("notifies", c.name) && !q.sets() && !among("settings", q.names...))
	})
}

// byState doubts such a request, and one that is named for an effect in a word that only code.txt knows. A filter has the same values.
func (q request) byState() (Ruling, bool) {
	acts := (among("acts", q.last()) || q.switchesOn() && !q.filters()) && (!q.isTrivial() || is("live", q.last())) && !among("keeps", q.last()) && q.ruling.Reason != answersCookies
	return q.unexplained("which may have a lasting effect"), acts || q.setsState() && !q.filters()
}

// byLabel believes a control that says that it saves, shows or sets something, where neither its request nor the words beside it say anything else.
func (q request) byLabel() (Ruling, bool) {
	s, reason := q.scene, q.ruling.Reason
	keeps := reason == answersCookies || reason == changesCart
	says := !q.types() && (s.label.tone == words.Save || q.sets() || keeps || q.looks() && (q.mayRead() || !s.label.isSymbol() && s.control.Role != "tab")) || q.types() && s.control.Role == "searchbox"
	operates := (q.sets() || s.label.tone == words.Save) && q.mayOperate()
	says = says && !q.tellsOthers() && !operates
	warned := q.notice.warns && !keeps && reason != onlyShows && (!q.looks() || s.control.Question != "") || q.sets() && (q.setsStakes() || q.picksPrice())
	r := altering(fmt.Sprintf("it sends %s, as its control says", q.shown))
	r.Final = q.isRoutine()
	return r, q.ruling.Risk == protocol.Safe && says && !warned && !newScene(s.Proposal, cmp.Or(s.Subject, s.control)).mayReachOthers(q.sets())
}

// isRoutine reports whether a request does just what its control says, on a page that tells of nothing else: a plain Save that posts
// its form to an address for editing, or puts back the file that the page is named for, and an Edit that asks for the form.
func (q request) isRoutine() bool {
	s := q.scene
	edits := q.Navigates && s.posts() && is("edits", q.last())
	file := path.Base(pathOf(q.URL))
	ownFile := q.Method == http.MethodPut && path.Ext(file) != "" && path.Base(pathOf(s.URL)) == file
	opensForm := edits && s.label.tone == words.Browse && s.label.isPure() && s.form.entries == 0 && strings.EqualFold(q.last(), "edit")
	grave := s.form.effect != "" || q.hasGraveField() || words.ReadCode(q.about(2)...).Has(words.Sensitive) || words.Read(s.control.Heading).Has(words.Sensitive)
	saves := s.label.tone == words.Save && !grave && (edits && s.label.isPure() && q.notice.isSilent() || ownFile && !q.notice.hints)
	return opensForm || saves
}

// byOpening passes the session that a page starts for an item that is opened.
func (q request) byOpening() (Ruling, bool) {
	s := q.scene
	opens := s.holdsContent() && len(s.label.verbs) == 0 && len(s.control.Amounts) == 0 && !q.notice.hints
	return altering("it only keeps track of what is open"), opens && slices.ContainsFunc(q.about(2), func(name string) bool { return is("sessions", name) }) && !q.hasGraveField()
}

// bySilence passes what is no command, on a page that gives no notice of anything: a label that looks or is a date, text that is
// sent as it is typed, and the next step of a form that holds nothing that matters.
func (q request) bySilence() (Ruling, bool) {
	s, l := q.scene, q.scene.label
	about := words.Read(s.Title, s.control.Heading)
	// A field in a row belongs to a record that is in use.
	asTyped := q.types() && q.Echoes && q.ruling.Risk == protocol.Safe && s.control.Context == "" && !about.Has(words.Sensitive)
	shows := !q.types() && (l.isPlain() || l.isDatum() && q.mayRead())
	trivial := s.form.entries > 0 && s.form.passwords == 0 && !s.showsCommitment() && len(s.control.Amounts) == 0 && len(foretold(about)) == 0 && !about.Has(words.Commits, words.Sensitive)
	steps := !q.types() && q.Method == http.MethodPost && trivial && (l.text.Has(words.Step) && l.tone == words.Next || l.text.Size() <= 2 && l.text.Has(words.Onward))
	open := q.ruling.Risk == protocol.Safe || q.ruling.unclear
	r := doubted(altering(fmt.Sprintf("it sends %s, and neither its control nor the page tells of any effect", q.shown)))
	return r, open && (asTyped || shows || steps) && q.notice.isSilent() && s.control.Question == ""
}
