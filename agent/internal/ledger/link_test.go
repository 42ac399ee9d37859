package ledger

import (
	"strings"
	"testing"

	"errand/agent/internal/wording"
	"errand/protocol"
)

func TestEvidenceHasNoLinkThatCouldActAgain(t *testing.T) {
	const site = "https://shop.test"
	// A hop is a click and the address that the run reads next.
	type hop struct {
		href, to           string
		risky, posts, late bool
	}
	for name, c := range map[string]struct {
		hops           []hop
		change, linked bool
	}{
		"the start page":                  {linked: true},
		"a plain link":                    {hops: []hop{{href: "/order?id=7", to: "/order?id=7"}}, linked: true},
		"a link whose page posts a query": {hops: []hop{{href: "/orders", to: "/orders", posts: true}}, linked: true},
		"a risky link":                    {hops: []hop{{href: "/reorder?id=7", to: "/reorder?id=7", risky: true}}},
		"a risky link to the page itself": {hops: []hop{{href: "/", to: "/", risky: true}}},
		"a harmless link that acts":       {hops: []hop{{href: "/cart/add/7", to: "/cart/add/7"}}, change: true},
		"a GET form":                      {hops: []hop{{to: "/vote?for=7"}}},
		"a posted form":                   {hops: []hop{{to: "/pay", posts: true}}},
		"a form that leads back":          {hops: []hop{{to: "/", posts: true, risky: true}}, change: true, linked: true},
		"a page that moves on later":      {hops: []hop{{to: "/paid", risky: true, late: true}}},
		"a place in such a page":          {hops: []hop{{to: "/paid", risky: true}, {href: "/paid#top", to: "/paid#top"}}},
		"such a page, come to again":      {hops: []hop{{to: "/paid", risky: true}, {href: "/help", to: "/help"}, {href: "/paid", to: "/paid"}}},
		"a plain link from such a page":   {hops: []hop{{to: "/paid", risky: true}, {href: "/orders", to: "/orders"}}, linked: true},
	} {
		l := New(wording.Task{}, func(string) string { return site })
		read := func(path string) {
			l.Append(Read{Page: &protocol.Observation{}, Text: &protocol.Reading{URL: site + path, Text: "Hello"}})
		}
		read("/")
		var fact Fact
		for _, h := range c.hops {
			r := protocol.Receipt{Outcome: protocol.Confirmed, Control: &protocol.Control{}}
			if h.href != "" {
				r.Control.Href = site + h.href
			}
			if h.posts {
				r.Changes.Requests = []protocol.Request{{Method: "POST", URL: site + h.to, Status: 200}}
			}
			l.Append(Judged{Risky: h.risky})
			l.Append(Sent{Step: Step{Of: &Decided{}, Action: protocol.Action{Op: protocol.OpClick}, Step: protocol.Step{Receipt: &r}}})
			if h.late {
				read("/")
			}
			if read(h.to); c.change {
				fact.Move = l.LastStep().Move
			}
		}
		view := l.LastView()
		for _, v := range []*View{view, view.WithScrolled(view.Reading)} {
			fact.Text, fact.View = "Hello", v
			if e := l.Evidence(fact); strings.HasSuffix(e.Link, ":~:text=Hello") != c.linked || !c.linked && e.Link != "" || e.URL != view.URL {
				t.Errorf("%s: the evidence is %+v", name, e)
			}
		}
	}
}
