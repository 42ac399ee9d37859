package proof

import (
	"slices"
	"strings"

	"errand/agent/internal/nomodel/words"
	"errand/protocol"
)

// Rereadable reports whether loading the page again would test a finding and
// repeat nothing: the page that shows the change is the one at hand, and its
// address is not itself the action.
func (l *Ledger) Rereadable(f Finding) bool {
	commits := l.commits()
	if len(commits) == 0 || len(l.onPage(f)) == 0 {
		return false
	}
	// An address that a form made with GET would submit that form again.
	if slices.ContainsFunc(l.deeds, func(d *Deed) bool {
		byLink := d.Receipt.Control != nil && d.Receipt.Control.Href != "" && !d.Irreversible
		return d.Receipt.Changes.URL == l.last.url && len(d.requests) == 0 && d.inputs() && !byLink && strings.Contains(l.last.url, "?")
	}) {
		return false
	}
	d := commits[len(commits)-1]
	return l.outcome(d).accepted || d.Irreversible && d.Receipt.Changes.URL == "" && d.before.url == l.last.url
}

func (l *Ledger) onPage(f Finding) []Quote {
	return slices.DeleteFunc(slices.Clone(f.Quotes), func(q Quote) bool {
		return q.view.url != l.last.url || !l.last.known[words.Split(q.Text).String()]
	})
}

// Reread weighs the page as the server sends it now. A passing message may be
// gone without harm; the change is in doubt when what it replaced is back.
func (l *Ledger) Reread(f Finding, r protocol.Reading) (survived bool, _ *Doubt) {
	now, quotes := newView(r), l.onPage(f)
	if slices.ContainsFunc(quotes, func(q Quote) bool { return now.known[words.Split(q.Text).String()] }) {
		return true, nil
	}
	commits := l.commits()
	d := commits[len(commits)-1]
	first := d
	for first.Answers && first.index > 0 {
		first = l.deeds[first.index-1]
	}
	if first.before.url != now.url {
		return false, nil
	}
	var back []string
	for i, key := range first.before.keys {
		switch gone := !l.last.known[key]; {
		case gone && now.known[key]:
			back = append(back, first.before.Spans[i])
		case gone && Shape(key) == key:
			return false, nil // the server's page differs from the old one too
		}
	}
	accepted := l.outcome(d).accepted
	if len(back) == 0 && !accepted && !slices.ContainsFunc(now.keys, func(key string) bool { return !first.before.known[key] }) {
		return false, settled("%s sent no request, and after a reload the page is as it was before", d)
	}
	// A form that sends or pays comes back empty after every use; a thing that was ended should not come back.
	lasting := !accepted || slices.ContainsFunc(d.Effects, func(e string) bool { return e == "cancel" || e == "delete" })
	for _, span := range back {
		if lasting || slices.ContainsFunc(quotes, func(q Quote) bool { return sameLabel(q.Text, span) }) {
			return false, settled("after a reload the page says %s again", quoted(span))
		}
	}
	return false, nil
}

func sameLabel(a, b string) bool {
	i := strings.IndexAny(a, ":\t")
	return i > 0 && strings.HasPrefix(b, a[:i+1])
}
