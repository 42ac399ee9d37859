package ledger

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// maxSpan is the most bytes in a span, and so in a quote.
const maxSpan = 400

// Gap is the line that stands in a page's text where others are left out.
const Gap = "[…]"

// A Quote is a span that code copied from a view.
type Quote struct {
	Text string
	View *View
}

// A View is the visible text of a whole page at one moment.
type View struct {
	protocol.Reading
	// Page is the observation that it was read with, if any.
	Page protocol.Observation
	// Spans are its lines, with prose cut into sentences, and Keys holds the texts.Key of each.
	Spans, Keys []string
	// Scrolled says that the page was scrolled through for this view.
	Scrolled bool
	// Gaps counts the frames that could not be read, and Moves the run's moves before it.
	Gaps, Moves int

	// drawn is the view without what only scrolling brought in, if this one has that.
	drawn *View
	// acts says that opening its address could repeat an action.
	acts   bool
	known  map[string]bool
	index  func() *index
	places func() map[string]protocol.Place
}

// An index keeps the comparison of two long pages from taking the square of their length.
type index struct {
	words []string
	// places says where each word stands in words, and shapes which keys have each shape.
	places map[string][]int
	shapes map[string][]string
}

// NewView cuts a reading into spans.
func NewView(r protocol.Reading) *View {
	v := &View{Reading: r, Gaps: len(r.Notes), known: map[string]bool{}}
	if r.Unscrolled {
		v.Gaps = max(0, v.Gaps-1) // one note says only that the page draws more as it is scrolled
	}
	v.Spans = slices.DeleteFunc(Spans(r.Text), func(span string) bool { return span == Gap })
	for _, s := range v.Spans {
		key := texts.Key(s)
		v.Keys, v.known[key] = append(v.Keys, key), true
	}
	v.places = sync.OnceValue(func() map[string]protocol.Place { return placesIn(r) })
	v.index = sync.OnceValue(func() *index {
		x := &index{places: map[string][]int{}, shapes: map[string][]string{}}
		for _, key := range v.Keys {
			shape := texts.Shape(key)
			x.shapes[shape] = append(x.shapes[shape], key)
			for w := range strings.FieldsSeq(key) {
				x.places[w], x.words = append(x.places[w], len(x.words)), append(x.words, w)
			}
		}
		return x
	})
	return v
}

// WithScrolled returns the view with the text that scrolling through its page gave. What
// is in that text alone can be quoted, but is never new: nobody knows since when it has been there.
func (v *View) WithScrolled(r protocol.Reading) *View {
	all := NewView(r)
	all.Scrolled, all.drawn, all.Page, all.Gaps, all.Moves, all.acts = true, v, v.Page, v.Gaps, v.Moves, v.acts
	return all
}

// Quote returns a span of the view as a quote.
func (v *View) Quote(span string) Quote { return Quote{Text: span, View: v} }

// Quotes returns spans of the view as quotes.
func (v *View) Quotes(spans ...string) []Quote { return seq.Map(spans, v.Quote) }

// IsSparse reports whether the view has so little of an earlier one's text that its page may still be drawing itself.
func (v *View) IsSparse(earlier *View) bool {
	const fewest = 12
	return len(earlier.Spans) >= fewest && 3*len(v.Spans) < len(earlier.Spans)
}

// Has reports whether one of the view's spans has the key.
func (v *View) Has(key string) bool { return v.known[key] }

// Count says how often a run of words stands in the view.
func (v *View) Count(key string) (n int) {
	x, run := v.index(), strings.Fields(key)
	rarest := 0
	for i, w := range run {
		if len(x.places[w]) < len(x.places[run[rarest]]) {
			rarest = i
		}
	}
	for _, at := range x.places[run[rarest]] {
		if start := at - rarest; start >= 0 && start+len(run) <= len(x.words) && slices.Equal(x.words[start:start+len(run)], run) {
			n++
		}
	}
	return n
}

// Had reports whether the view already said what a later quote says. A short
// line that only stood inside a longer one is new if the page now says it more often.
func (v *View) Had(q Quote) bool {
	key := texts.Key(q.Text)
	undrawn := q.View.drawn != nil && !q.View.drawn.known[key]
	if key == "" || undrawn || v.known[key] {
		return true
	}
	return v.Count(key) > 0 && q.View.Count(key) <= v.Count(key)
}

// HadAllBut reports whether the view said the same as a quote but for its
// numbers, unless the phrase sought has a new one: a clock that ticks makes nothing new.
func (v *View) HadAllBut(q Quote, phrase []string) bool {
	return slices.ContainsFunc(v.index().shapes[texts.Shape(texts.Key(q.Text))], func(key string) bool {
		return !slices.ContainsFunc(phrase, texts.Numeric) || texts.Index(strings.Fields(key), phrase) >= 0
	})
}

// Distinct drops the quotes that repeat an earlier one from the same address.
func Distinct(quotes []Quote) []Quote {
	seen := map[[2]string]bool{}
	return slices.DeleteFunc(quotes, func(q Quote) bool {
		key := [2]string{q.Text, q.View.URL}
		twice := seen[key]
		seen[key] = true
		return twice
	})
}

// Spans cuts text into lines, and prose into sentences. A table row, whose cells
// tabs divide, stays whole, with the empty ones at its ends. Each span is a verbatim part of the text.
func Spans(text string) []string {
	var spans []string
	for line := range strings.Lines(text) {
		for line = strings.Trim(line, " \r\n"); strings.TrimSpace(line) != ""; {
			end := spanEnd(line)
			spans, line = append(spans, strings.Trim(line[:end], " ")), strings.TrimSpace(line[end:])
		}
	}
	return spans
}

func spanEnd(line string) int {
	head := strings.ToValidUTF8(line[:min(len(line), maxSpan)], "")
	if !strings.HasPrefix(line, head) || head == "" {
		head = line[:min(len(line), maxSpan)]
	}
	word, row := 0, strings.Contains(head, "\t")
	for i, r := range head {
		switch {
		case row:
		case strings.ContainsRune("。！？", r):
			return i + utf8.RuneLen(r)
		case r == ' ':
			// A short word before the stop is likely "Dr." or "No.".
			next, _ := utf8.DecodeRuneInString(line[i+1:])
			if i-word > 4 && strings.ContainsRune(".!?", rune(line[i-1])) && unicode.IsUpper(next) {
				return i
			}
			word = i + 1
		}
	}
	if space := strings.LastIndexAny(head, " \t"); len(head) < len(line) && space > 0 {
		return space
	}
	return len(head)
}
