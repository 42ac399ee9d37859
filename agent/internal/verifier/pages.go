package verifier

import (
	"cmp"
	"slices"
	"strings"

	"errand/agent/internal/ledger"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

const (
	// recordSize is the bytes that a record aims for. The pages get what the moves leave of it, and at least minPages.
	recordSize = 10500
	minPages   = 3000
	// maxPassed is how many of the pages that the run only passed through are shown.
	maxPassed    = 3
	lineOverhead = 8
)

// pages writes the last page, those that the chooser cited, and the latest of the others. It shows more than
// was cited, since only the lines around a quote tell whether it is the right one, and whether any was left out.
func (r *record) pages() {
	main := append(seq.Map(r.quotes(), func(q ledger.Quote) *ledger.View { return q.View }), r.ledger.LastView())
	main = append(seq.Filter(latestOfEach(r.ledger.Views(), func(v *ledger.View) string { return v.URL }), r.feedsSum), main...)
	if file := r.ledger.FileAtHand(); file != nil && r.claim.Answer != "" {
		main = append(main, file)
	}
	main = latestOfEach(main, func(v *ledger.View) string { return v.URL + v.Text })
	passed := seq.Filter(latestOfEach(r.ledger.Views(), func(v *ledger.View) string { return v.URL }), func(v *ledger.View) bool {
		return !slices.ContainsFunc(main, func(m *ledger.View) bool { return m.URL == v.URL })
	})
	passed = passed[max(len(passed)-maxPassed, 0):]

	all := slices.Concat(passed, main)
	slices.SortStableFunc(all, func(a, b *ledger.View) int { return a.Moves - b.Moves })
	weight := func(v *ledger.View) int { return map[bool]int{true: 4, false: 1}[slices.Contains(main, v)] }
	end, shares := r.text.Len()+max(recordSize-r.text.Len(), minPages), 4*len(main)+len(passed)
	for i, v := range all {
		r.page(v, all[:i], (end-r.text.Len())*weight(v)/shares)
		shares -= weight(v)
	}
}

// feedsSum reports whether a field of a view holds a number that code was given to work with.
func (r *record) feedsSum(v *ledger.View) bool {
	return slices.ContainsFunc(slices.Concat(r.ledger.Numbers(), r.claim.Numbers), func(sum ledger.Fact) bool {
		return slices.ContainsFunc(v.Page.Controls, func(c protocol.Control) bool {
			return slices.ContainsFunc(texts.Split(c.Value), func(word string) bool { return texts.Numeric(word) && texts.Mentions(sum.Text, word) })
		})
	})
}

// latestOfEach keeps the last of the views that share a key.
func latestOfEach(views []*ledger.View, key func(*ledger.View) string) (kept []*ledger.View) {
	seen := map[string]bool{}
	for _, v := range slices.Backward(views) {
		if !seen[key(v)] {
			kept, seen[key(v)] = append(kept, v), true
		}
	}
	slices.Reverse(kept)
	return kept
}

// page writes as much of a view as there is room for. What the chooser cited is always written.
func (r *record) page(v *ledger.View, written []*ledger.View, room int) {
	r.say("\nThe %s %s, after step %d:", map[bool]string{true: "page", false: "file"}[v.File == ""], page(v), v.Moves)
	if v.Truncated || v.Unscrolled || v.Gaps > 0 {
		r.say("(Only a part of it was read.)")
	}
	cause, _ := seq.Last(r.ledger.Moves()[:v.Moves], gaveInput)
	before := r.text.Len()
	states := seq.Map(r.byRelevance(seq.Filter(v.Page.Controls, holdsState)), func(c protocol.Control) ledger.Fact {
		state := v.State(c)
		state.Move = cause
		return state
	})
	r.stateSome("", states, room/4)

	cited := map[string]bool{}
	for _, q := range r.quotes() {
		cited[q.Text] = cited[q.Text] || q.View.URL == v.URL
	}
	spans := v.Spans
	if v.Page.URL == "" && len(v.Page.Controls) == 0 && v.Truncated {
		spans = seq.Filter(strings.Split(v.Text, "\n"), func(line string) bool { return strings.TrimSpace(line) != "" }) // a field's text, which is cited by whole lines
	}
	chosen, skipped := r.choose(spans, cited, written, room-(r.text.Len()-before)), 0
	for i, span := range spans {
		if !chosen[i] {
			skipped++
			continue
		}
		if skipped > 0 {
			r.say("(%d lines left out)", skipped)
		}
		f, label := ledger.Fact{Text: span, View: v}, ""
		if cause != nil && v.File == "" && !cause.Before.Had(v.Quote(span)) {
			f.Move = cause
		}
		if skipped = 0; cited[span] {
			label = "* "
		}
		r.state(label, f)
	}
	if skipped > 0 {
		r.say("(%d lines left out)", skipped)
	}
}

// choose picks the lines that are nearest to one that matters: one that is cited or that names what the run used,
// or the head of its table. Lines that an earlier page had too, as a site's menus do, come last.
func (r *record) choose(spans []string, cited map[string]bool, written []*ledger.View, room int) map[int]bool {
	const far = 1 << 20
	distance, used, head := make([]int, len(spans)), r.used(), 0
	for i, span := range spans {
		if distance[i] = far; i == 0 || !strings.Contains(spans[i-1], "\t") {
			head = i
		}
		key := texts.Key(span)
		switch {
		case cited[span]:
			distance[head] = min(distance[head], 0)
			distance[i] = -1
		case slices.ContainsFunc(used, func(phrase string) bool { return strings.Contains(" "+key+" ", " "+phrase+" ") }):
			distance[head] = min(distance[head], 2)
			distance[i] = 2
		case i == 0:
			distance[i] = 6
		}
	}
	for i := 1; i < len(spans); i++ {
		distance[i] = min(distance[i], max(distance[i-1], 0)+1)
	}
	for i := len(spans) - 2; i >= 0; i-- {
		distance[i] = min(distance[i], max(distance[i+1], 0)+1)
	}
	order := make([]int, len(spans))
	for i, span := range spans {
		order[i] = i
		key := texts.Key(span)
		if distance[i] > 2 && slices.ContainsFunc(written, func(v *ledger.View) bool { return v.Has(key) }) {
			distance[i] += far
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(distance[a], distance[b]) })
	chosen := map[int]bool{}
	for _, i := range order {
		if room -= len(spans[i]) + lineOverhead; room < 0 && distance[i] > 0 {
			break
		}
		chosen[i] = true
	}
	return chosen
}

// used returns the keys of the short texts that the run typed, and of the controls that it used.
func (r *record) used() (keys []string) {
	for _, m := range seq.Filter(r.ledger.Moves(), gaveInput) {
		words := texts.Split(m.Action.Text)
		keys = append(keys, strings.Join(words[:min(len(words), 6)], " "))
		if c := m.Receipt.Control; c != nil {
			keys = append(keys, texts.Key(cmp.Or(c.Context, c.Name)))
		}
	}
	return seq.Filter(keys, func(key string) bool { return len(key) > 2 })
}

// byRelevance puts first the controls that the run used or whose value the answer gives, and last the boxes that are not ticked.
func (r *record) byRelevance(controls []protocol.Control) []protocol.Control {
	rank := func(c protocol.Control) int {
		used := slices.ContainsFunc(r.ledger.Moves(), func(m *ledger.Move) bool { return m.Receipt.Control != nil && same(*m.Receipt.Control, c) })
		switch {
		case used, c.Value != "" && texts.Mentions(r.claim.Answer, c.Value), c.Name != "" && texts.Mentions(r.claim.Answer, c.Name):
			return 0
		case c.Kind == protocol.KindToggle && !c.Is(protocol.StateChecked):
			return 2
		}
		return 1
	}
	return slices.SortedStableFunc(slices.Values(controls), func(a, b protocol.Control) int { return rank(a) - rank(b) })
}
