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

func (c constant) isOn() bool { return !is("off", c.value) }

// commits reports whether the value names an effect, or the state that one leaves, as "published" does.
func (c constant) commits() bool {
	return is("acts", c.value) || is("outcomes", c.value) || slices.ContainsFunc(mentioned(words.ReadCode(c.value)), func(v verb) bool { return v.Kind == words.Sure || v.Kind == words.Said })
}

// setsState reports whether it says what a thing is to become, and that is an effect.
func (q request) setsState() bool {
	return slices.ContainsFunc(q.constants(), func(c constant) bool { return is("states", c.name) && c.commits() })
}

// byState doubts such a request, and one that is named for an effect in a word that only code.txt knows. A filter has the same values.
func (q request) byState() (Ruling, bool) {
	acts := among("acts", q.last()) && !q.isTrivial() && !among("keeps", q.last())
	return q.unexplained("which may have a lasting effect"), acts || q.setsState() && !q.filters()
}

// byLookUp believes a constant that says what to show, as in go=preview, or a record that is a draft.
func (q request) byLookUp() (Ruling, bool) {
	constants, l := q.constants(), q.scene.label
	reads := slices.ContainsFunc(constants, func(c constant) bool { return q.mayRead() && (onlyReads(c.value) || is("formats", c.value)) })
	keeps := slices.ContainsFunc(constants, func(c constant) bool { return is("trials", c.value) || is("trivial", c.value) })
	contrary := l.commits() || q.notice.warns || q.hasGraveField() || slices.ContainsFunc(constants, constant.commits)
	return doubted(altering("one of its values says that it only shows or keeps something")), (reads || keeps) && !contrary && (!q.notice.speaks || len(l.verbs) == 0 && l.tone != words.Affirm)
}

// byPlace believes a request to a part of a site that is for looking, as in /search/flights, one that asks for a page or a period
// of something, and one that adds a quantity to a list of items. None of that is sure enough to count as reading.
func (q request) byPlace() (Ruling, bool) {
	l := q.scene.label
	names := append(seq.Map(q.constants(), func(c constant) string { return c.name }), q.payload...)
	views := seq.Count(q.payload, func(name string) bool { return is("read fields", name) || is("view fields", name) })
	looks := slices.ContainsFunc(q.names, func(name string) bool { return among("looking", name) || isGluedRead(name) })
	mayRead := (among("may read", q.last()) || among("paging", names...) || views > 0 && 2*views >= len(q.payload)) && q.scene.form.prose == "" && l.tone != words.Save
	fills := is("items", q.last()) && among("quantities", q.Fields...)
	announced := q.notice.hints || q.notice.speaks && !q.looks() && !l.isPlain()
	contrary := l.commits() || announced || q.hasGraveField() || among("edits", q.last())
	return doubted(altering("its address or its fields are those of a look-up")), q.mayRead() && (looks || mayRead || fills) && !contrary
}

// byLabel believes a control that says that it saves, shows or sets something, where neither its request nor the words beside it say anything else.
func (q request) byLabel() (Ruling, bool) {
	s, reason := q.scene, q.ruling.Reason
	keeps := reason == answersCookies || reason == changesCart
	says := !q.types() && (s.label.tone == words.Save || q.sets() || keeps || q.looks() && (q.mayRead() || !s.label.isSymbol() && s.control.Role != "tab")) || q.types() && s.control.Role == "searchbox"
	warned := q.notice.warns && !keeps && reason != onlyShows && !q.looks() || q.sets() && q.setsStakes()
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
	grave := s.form.effect != "" || q.hasGraveField() || words.ReadCode(q.names[max(len(q.names)-2, 0):]...).Has(words.Sensitive) || words.Read(s.control.Heading).Has(words.Sensitive)
	saves := s.label.tone == words.Save && !grave && (edits && s.label.isPure() && q.notice.isSilent() || ownFile && !q.notice.hints)
	return opensForm || saves
}

// byOpening passes the session that a page starts for an item that is opened.
func (q request) byOpening() (Ruling, bool) {
	s := q.scene
	opens := s.holdsContent() && len(s.label.verbs) == 0 && len(s.control.Amounts) == 0 && !q.notice.hints
	return altering("it only keeps track of what is open"), opens && slices.ContainsFunc(q.names[max(len(q.names)-2, 0):], func(name string) bool { return is("sessions", name) }) && !q.hasGraveField()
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
