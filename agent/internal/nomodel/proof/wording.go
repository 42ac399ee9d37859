package proof

import (
	"slices"
	"strings"

	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/nomodel/words"
	"errand/internal/seq"
)

// sought returns where in a span the words of an Expect clause begin, or -1.
// Literal words must stand as they are; others in any order.
func sought(c task.Clause, span words.Words) int {
	phrase := words.Split(c.Value)
	if i := span.Index(phrase); i >= 0 {
		return i
	}
	// "says the order was placed" reports the page's words, and does not give them.
	phrase = withoutSmall(phrase)
	if c.Literal && len(phrase) == len(words.Split(c.Value)) || len(phrase) == 0 {
		return -1
	}
	at := -1
	for _, w := range phrase {
		i := slices.Index(span, w)
		if i < 0 {
			return -1
		}
		at = max(at, i)
	}
	return at
}

func withoutSmall(said words.Words) words.Words {
	return seq.Filter(said, func(w string) bool { return !words.Small.Is(words.Words{w}) })
}

// A stance is how a span stands to the thing that it might show done.
type stance int

const (
	affirms  stance = iota
	foresees        // it will happen
	hedges          // it may happen, is asked about or is under way
	denies
)

// weigh reads a span, given the word at which the thing is said, or -1 if that
// is not known. Words in own are the task's, so they deny nothing.
func weigh(span string, at int, own words.Words) stance {
	all := words.Split(span)
	theirs := func(w words.Words) words.Words { return slices.DeleteFunc(slices.Clone(w), own.Has) }
	before, after := all[:0], all[:0]
	if at >= 0 {
		before, after = clauseAround(span, at)
	}
	bareNo := len(after) == 1 && (after[0] == "no" || after[0] == "false")
	switch {
	case words.Failures.In(theirs(all)), at >= 0 && words.Caveats.In(all[at:]) && !words.Caveats.In(own):
		return denies
	case strings.HasSuffix(span, "?"), words.Hedges.In(theirs(before)):
		return hedges
	case words.Negations.In(theirs(before)), bareNo:
		return denies
	case at < 0 && words.Busy.In(theirs(all)), at >= 0 && words.Busy.Is(theirs(all[at:at+1])):
		return hedges
	case words.Futures.In(theirs(before)):
		return foresees
	}
	return affirms
}

// clauseAround returns the words before and after the word at an index, as far as the nearest comma or dash.
func clauseAround(span string, at int) (before, after words.Words) {
	for _, mark := range []string{";", " - ", "—", "–", "·", "\t", ". ", "! ", " but ", " and "} {
		span = strings.ReplaceAll(span, mark, mark+",")
	}
	for part := range strings.SplitSeq(span, ",") {
		w := words.Split(part)
		if at < len(w) {
			return w[:at], w[at+1:]
		}
		at -= len(w)
	}
	return nil, nil
}

// doneWord returns where a span speaks of one of the verbs, or of success, or -1.
func doneWord(span words.Words, verbs words.Words) int {
	for i, w := range span {
		if verbs.Like(words.Stem(w)) || words.Successes.Prefix(span[i:]) > 0 {
			return i
		}
	}
	return -1
}

// speaksOf reports whether a span speaks of one of the verbs as a thing done, or not done.
func speaksOf(span words.Words, verbs words.Words) bool {
	return slices.ContainsFunc(span, func(w string) bool {
		return (strings.HasSuffix(w, "ed") || words.Successes.Is(words.Words{w})) && verbs.Like(words.Stem(w))
	})
}

// accomplished reports whether a span says that something has been done, as
// "cancelled" does and "Cancel" does not.
func accomplished(span words.Words, verbs words.Words) bool {
	return words.Successes.In(span) || speaksOf(span, verbs)
}
