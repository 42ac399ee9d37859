package permit

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"errand/agent/internal/ledger"
	"errand/internal/gate"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// ReadSites returns the sites of which the run has read a page.
func (p *Policy) ReadSites() map[string]bool {
	sites := map[string]bool{}
	for _, read := range ledger.All[ledger.Read](p.Ledger) {
		if read.Page != nil {
			sites[p.SiteOf(read.Page.URL)] = true
		}
	}
	delete(sites, "")
	return sites
}

// readSitesAndFrames adds the sites of the frames that were read as part of those pages, and those of the runs that this one follows up.
func (p *Policy) readSitesAndFrames() map[string]bool {
	sites := p.ReadSites()
	for _, address := range p.Ledger.ReadEarlier() {
		sites[p.SiteOf(address)] = true
	}
	for _, read := range ledger.All[ledger.Read](p.Ledger) {
		if read.Page != nil {
			for _, origin := range read.Page.Frames {
				sites[p.SiteOf(origin)] = true
			}
		}
	}
	delete(sites, "")
	return sites
}

// cameFromPage reports whether a page had an address, linked to it or led to it. Opening it tells its site nothing new.
func (p *Policy) cameFromPage(address string) bool {
	links := func(c protocol.Control) bool { return c.Href == address }
	offered := func(r ledger.Read) bool {
		return r.Page != nil && (r.Page.URL == address || slices.ContainsFunc(r.Page.Controls, links))
	}
	ledTo := func(s ledger.Sent) bool { return s.Op != protocol.OpOpen && s.Receipt.Changes.Blocked == address }
	return slices.ContainsFunc(ledger.All[ledger.Read](p.Ledger), offered) || slices.ContainsFunc(ledger.All[ledger.Sent](p.Ledger), ledTo)
}

// plainAddress matches a few words with one or two signs between them, which leaves little room to spell anything by the signs.
var plainAddress = texts.Pattern(`^([/?&=+._: -]{1,2}[\pL\pN]+){1,12}/?$`)

// saysNothingNew reports whether each word of an address is in the task, in an address that its own site gave, or one that any address may have.
func (p *Policy) saysNothingNew(u *url.URL) bool {
	text, err := url.QueryUnescape(u.RequestURI())
	if err != nil || u.User != nil || u.Fragment != "" || !plainAddress().MatchString(text) {
		return false
	}
	var known []string
	site := p.SiteOf(u.String())
	for _, read := range ledger.All[ledger.Read](p.Ledger) {
		if read.Page != nil && p.SiteOf(read.Page.URL) == site {
			known = append(known, read.Page.URL)
			known = append(known, seq.Map(read.Page.Controls, func(c protocol.Control) string { return c.Href })...)
		}
	}
	// A number that a site has given could as well stand for one that was read elsewhere.
	own := texts.Split(texts.Shape(strings.Join(known, " ")))
	return !slices.ContainsFunc(texts.Split(text), func(word string) bool {
		inTask := p.Ledger.Given(word) && !p.Ledger.IsPrivate(word)
		return !inTask && !p.IsAddressWord(word) && (utf8.RuneCountInString(word) < 3 || !slices.Contains(own, word))
	})
}

// contain asks before a site gets text that may have been read on another.
func (r *Request) contain(ctx context.Context, d *gate.Decision) {
	p := r.policy
	if p.ReadOnly && !onlyLooks(d.Proposal) {
		d.Verdict = protocol.Verdict{Risk: protocol.Uncertain, Reason: "not all that this page sends can be held", By: "rules"}
		d.Refuse("the run may only look, and not all that this page sends can be held: only its links, tabs, menus and search can be used")
		return
	}
	text, to := p.outgoing(r.action, d.Proposal)
	site, read := p.SiteOf(to), p.readSitesAndFrames()
	// A frame that has no site of its own, such as an editor's, is part of its page.
	toUnreadSite := !read[site] && (site != "" || r.action.Op == protocol.OpOpen)
	readElsewhere := len(read) > 1 || len(read) == 1 && toUnreadSite
	typable := slices.ContainsFunc(ledger.All[ledger.Answered](p.Ledger), func(a ledger.Answered) bool {
		return a.To.Need == protocol.NeedTyping && a.To.Site == site
	})
	if !readElsewhere || text == "" || p.Ledger.Given(text) || typable {
		return
	}
	site = cmp.Or(site, "this page")
	d.Verdict = protocol.Verdict{Risk: protocol.Uncertain, Reason: "the run has read another site, and this text is not in the task", By: "rules"}
	d.Ask(ctx, protocol.NeedTyping, site, fmt.Sprintf("Let this run give %s text that is not in the task? It has also read another site. %s.", site, r.summary))
}

// outgoing returns the text that an action hands to a site, and that site's address.
// Text can leave by a field, a prompt, single keys, or an address that no page offered.
func (p *Policy) outgoing(a protocol.Action, proposal protocol.Proposal) (text, to string) {
	page := cmp.Or(proposal.Origin, proposal.URL)
	switch a.Op {
	case protocol.OpFill, protocol.OpType, protocol.OpAccept:
		return a.Text, page
	case protocol.OpPress:
		if utf8.RuneCountInString(strings.TrimPrefix(a.Key, "Shift+")) == 1 {
			return a.Key, page
		}
	case protocol.OpOpen:
		if u, err := url.Parse(a.URL); err == nil && !p.cameFromPage(a.URL) && a.URL != p.Start && !p.saysNothingNew(u) {
			return strings.Trim(u.Path+" "+u.RawQuery+" "+u.Fragment+" "+u.User.String(), "/ "), a.URL
		}
	}
	return "", ""
}
