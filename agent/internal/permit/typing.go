package permit

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"strings"
	"unicode/utf8"

	"errand/internal/gate"
	"errand/protocol"
)

// Saw notes that the run has read a page, and the links that it offers.
func (p *Policy) Saw(page protocol.Observation) {
	if site := p.run.SiteOf(page.URL); site != "" {
		p.readSites[site] = true
	}
	p.SawLink(page.URL)
	for _, c := range page.Controls {
		p.SawLink(c.Href)
	}
}

// SawLink notes an address that came from a page. Opening it tells its site nothing new.
func (p *Policy) SawLink(url string) { p.offeredLinks[url] = true }

// HasRead reports whether the run has read a page of the site.
func (p *Policy) HasRead(site string) bool { return p.readSites[site] }

// contain asks before a site gets text that may have been read on another.
func (r *Request) contain(ctx context.Context, d *gate.Decision) {
	p := r.policy
	text, to := p.outgoing(r.action, d.Proposal)
	site := p.run.SiteOf(to)
	opensUnreadSite := r.action.Op == protocol.OpOpen && !p.readSites[site]
	readElsewhere := len(p.readSites) > 1 || len(p.readSites) == 1 && opensUnreadSite
	if !readElsewhere || text == "" || p.run.Given(text) || p.typableSites[site] {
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
		if u, err := url.Parse(a.URL); err == nil && !p.offeredLinks[a.URL] && a.URL != p.run.Start {
			return strings.Trim(u.Path+" "+u.RawQuery+" "+u.Fragment+" "+u.User.String(), "/ "), a.URL
		}
	}
	return "", ""
}
