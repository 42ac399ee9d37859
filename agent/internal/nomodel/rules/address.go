package rules

import (
	"cmp"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"errand/agent/internal/nomodel/words"
	"errand/internal/texts"
)

const maxAddress = 4096

// An address is what a URL says about requesting it. A GET should change
// nothing, but links that unsubscribe, approve and delete are common.
type address struct {
	shown string
	// effect is named by the end of its path or by a parameter, as plainly as kind says.
	effect words.Class
	kind   string
	// thing is the last that its path names.
	thing string
	// adds is the effect of posting to the collection that its path ends in.
	adds words.Class
	// particular says that it picks out one record, and signed that it proves intent.
	particular, signed bool
	explains           bool
	// namesRecord says that a parameter holds a record's number.
	namesRecord bool
	// parameters counts those that do more than say what to show, and coded says that a part of it is a random token.
	parameters int
	coded      bool
	// acts says that a parameter or the end of its path has a word for an effect that only code.txt knows.
	acts bool
	// shows says that a parameter asks to show or edit something.
	shows bool
}

// readAddress reads a URL. Where it is posted to, a noun such as /transfer counts too.
func readAddress(raw string, posted bool) address {
	u, err := url.Parse(raw[:min(len(raw), maxAddress)])
	if err != nil || raw == "" {
		return address{}
	}
	route, routeQuery, _ := strings.Cut(u.Fragment, "?")
	if !strings.Contains(route, "/") {
		route = ""
	}
	a := address{shown: u.Path}
	var verbs []verb
	for segment := range strings.SplitSeq(u.Path+"/"+route, "/") {
		isPage := strings.HasPrefix(path.Ext(segment), ".htm")
		text := words.ReadCode(strings.TrimSuffix(segment, path.Ext(segment)))
		if things := thingsIn(text); len(things) > 0 {
			a.thing = things[len(things)-1]
		}
		if segment != "" {
			a.adds, a.acts = collection(text), is("acts", strings.TrimSuffix(segment, path.Ext(segment))) || a.acts && texts.Numeric(segment)
		}
		a.coded = a.coded || isToken(segment)
		a.explains = a.explains || text.Size() == 1 && text.Has(words.Help)
		switch found := orders(text); {
		case len(found) > 0 && (posted || !a.explains && !isPage && !titled().MatchString(segment)):
			verbs = found
		case texts.Numeric(segment) && !stepName().MatchString(segment):
			// In /order/12 the word is a noun, and in /delete/12 a verb.
			a.particular, verbs = true, slices.DeleteFunc(verbs, func(v verb) bool { return v.Kind != words.Sure })
		case segment != "" && (!posted || text.Has(words.Browse)):
			verbs = nil
		}
	}
	query, _ := url.ParseQuery(u.RawQuery + "&" + routeQuery) // what parses is enough
	for _, name := range slices.Sorted(maps.Keys(query)) {
		key := words.ReadCode(name)
		if a.coded = a.coded || isToken(query.Get(name)); isInert(key) {
			continue
		}
		a.parameters++
		a.acts = a.acts || is("acts", name) || is("acts", query.Get(name))
		a.shows = a.shows || key.Has(words.Browse) || words.ReadCode(texts.Clip(query.Get(name), maxLabel)).Starts(words.Browse)
		a.particular, a.signed = true, a.signed || key.Has(words.Nonce)
		a.namesRecord = a.namesRecord || texts.Numeric(query.Get(name))
		if found := append(orders(key), orders(words.ReadCode(query.Get(name)))...); len(found) > 0 {
			verbs = append(verbs, found...)
			a.shown = u.Path + "?" + name + "=" + texts.Clip(query.Get(name), 20)
		}
	}
	verbs = slices.DeleteFunc(verbs, func(v verb) bool {
		return v.Kind == words.InForm && !posted || v.Kind == words.Likely && !posted && !a.signed
	})
	v, named := gravest(verbs)
	about := words.ReadCode(u.Path)
	if trivial := about.Has(words.Cookie) || v.Class == words.Delete && about.Has(words.Cart); named && !trivial {
		a.effect, a.kind = v.Class, v.Kind
	}
	return a
}

// isToken reports whether a part of an address mixes letters and digits as no word, number or version does.
func isToken(part string) bool { return token().MatchString(part) && !version().MatchString(part) }

var (
	stepName = texts.Pattern(`^[[:alpha:]]{4,}-?\d$`)
	// titled matches the name of a page that is made of its title and its id.
	titled  = texts.Pattern(`^[[:upper:]].*-[a-f\d]*(\d[a-f]|[a-f]\d)[a-f\d]*$`)
	token   = texts.Pattern(`^[[:alnum:]]*([[:alpha:]]\d|\d[[:alpha:]])[[:alnum:]]*$`)
	version = texts.Pattern(`^(.{0,3}|[[:alpha:]]+\d+)$`)
)

// isInert reports whether a parameter only says what to show, as post_status does and action_type does not.
func isInert(key words.Text) bool {
	filters := key.Ends(words.Inert) && key.Ends(words.Topic, words.View)
	return key.Starts(words.Inert) || filters && !key.Starts(words.Save, words.Make) && !key.Mentions(orderNames()...)
}

// collection returns the effect of adding to what a part of a path names.
func collection(segment words.Text) words.Class {
	if found := segment.Find(words.Record); len(found) > 0 && found[len(found)-1].End == segment.Len() {
		return words.Class(found[len(found)-1].Kind)
	}
	return ""
}

// orders returns the effects of a word such as "deleteAccount", and none of a slug such as "delete-key-stuck".
func orders(text words.Text) []verb {
	if !(label{text: text}).isPure() {
		return nil
	}
	return commanded(text)
}

// commits reports whether merely requesting the address may have its effect.
func (a address) commits() bool {
	switch a.effect {
	case "":
		return false
	case words.Submit:
		return a.signed
	}
	return a.particular || destroys(a.effect) && a.thing != ""
}

func pathOf(raw string) string {
	u, err := url.Parse(raw[:min(len(raw), maxAddress)])
	if err != nil {
		return ""
	}
	return u.Path + "/" + u.Fragment
}

func navigate(to string) Ruling {
	if a := readAddress(to, false); a.commits() {
		return irreversible(a.effect, "the address is %s", quote(a.shown))
	}
	return safe("it only opens a page")
}

// destination is where the control leads, or nothing if it leaves that to a script.
func (s scene) destination() string {
	to := cmp.Or(s.control.Href, s.Destination)
	if s.control.Submits || strings.HasSuffix(to, "#") || strings.HasSuffix(to, "#!") || strings.HasPrefix(strings.ToLower(to), "javascript:") {
		return ""
	}
	return to
}

// link judges a link by its address, and by its label where that is a plain command.
func (s scene) link() Ruling {
	to := readAddress(s.destination(), false)
	v, says := gravest(s.label.verbs)
	// "Vote" and /vote?id=7 may each be a noun, but hardly both. "Book" and /book/7 lead to a form.
	if posted := readAddress(s.destination(), true); says && v.Kind == words.Likely && v.Class != words.Pay && posted.effect == v.Class && posted.particular {
		to = posted
	}
	// A long label is a title, unless its address bears it out.
	const mostWords = 5
	says = says && v.Kind == words.Sure
	isTitle := s.label.text.Size() > mostWords && to.parameters == 0 && !s.label.text.Has(words.Warning)
	inMenu := s.control.Landmark == "navigation" || s.control.Landmark == "contentinfo"
	if r, ok := s.byCookies(); ok && !destroys(to.effect) {
		return r
	}
	switch {
	case (to.effect == words.Delete || says && v.Class == words.Delete) && s.inCart():
		return safe(changesCart)
	case to.commits(), says && destroys(to.effect), says && to.effect == v.Class && !inMenu && v.Class != words.Send:
		r := irreversible(to.effect, "the link leads to %s", quote(to.shown))
		r.Final = to.effect != words.Delete || isDear(to.thing) && to.thing != "" || !s.amongKept()
		return r
	case to.explains && !to.signed:
	case says && v.Class == words.Pay && !to.signed && is("tills", path.Base(pathOf(s.destination()))):
		return safe("it only opens the checkout")
	case says && (to.signed || !isTitle && s.label.isPure() && (destroys(v.Class) || !inMenu && actsAtOnce(v.Class))):
		// Where the address does not bear the label out, the link most often leads to a page that asks.
		r := irreversible(v.Class, "the link says %s", quote(s.label.shown))
		r.Final = to.parameters > 0 && !s.amongKept()
		return r
	case to.signed && (s.label.tone == words.Affirm || len(s.label.verbs) > 0 || s.label.text.Has(words.Refuse)):
		return uncertain("the link %s carries a token, so it may act at once", quote(s.label.shown))
	case s.label.isSymbol() && s.label.tone == words.Decline && to.namesRecord:
		return uncertain("the link %s leads to one record, which it may remove", quote(s.label.shown))
	case s.label.tone == words.Affirm || says && v.Class == words.Submit:
		if r, ok := s.byPrompt(); ok {
			return r
		}
	}
	if r, ok := s.byObscureLink(to); ok && !inMenu {
		return r
	}
	onlyLooks := to.shows && (s.label.tone == words.Browse || s.hints().Starts(words.Browse))
	if says || to.signed && !onlyLooks {
		return unremarkable()
	}
	return safe("it only opens a page")
}

// byObscureLink judges a short link that no list knows, whose address may be an order in words that none knows either.
func (s scene) byObscureLink(to address) (Ruling, bool) {
	const mostWords = 5
	l := s.label
	wordless := l.isSymbol() || len(l.text.Besides()) <= 2 && len(amountsIn(l.shown)) > 0
	if to.acts && to.particular && !to.explains && !l.isPlain() && l.tone != words.Browse {
		return uncertain("the address of the link %s may be an order", quote(l.shown)), true
	}
	if to.explains || l.text.Size() > mostWords || !wordless && (to.shows || l.isHarmless() || l.isPlain()) {
		return Ruling{}, false
	}
	p, n := s.prompt(), s.notice()
	announced := n.warns || p.text.Size() <= maxCaptionWords && (p.warns || p.commits() || p.foretells())
	picksOut := to.coded || to.parameters > 1
	switch {
	case l.isBlank() && to.parameters > 0:
		return needsPicture("the link has no name, and its address may be an order"), true
	case to.namesRecord && to.coded && to.parameters > 1, picksOut && announced, l.commits() && (picksOut || to.namesRecord):
		return uncertain("the link %s may act at once", quote(l.shown)), true
	case to.particular && (announced || l.commits()), to.parameters > 0 && n.speaks && !wordless:
		return unremarkable(), true
	}
	return unremarkable(), !wordless && (to.parameters > 1 && to.namesRecord || to.coded && len(s.control.Around) > len(l.shown))
}

// actsAtOnce reports whether a link that names the effect may have it. Links
// such as "Send feedback" and "Sign up" lead to a form.
func actsAtOnce(effect words.Class) bool {
	return effect != words.Send && effect != words.Submit
}
