package proof

import (
	"net/url"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"errand/agent/internal/nomodel/words"
	"errand/protocol"
)

// maxSpan is the most bytes in a span, and so in a quote.
const maxSpan = 400

// Gap is the line that stands in a page's text where others are left out.
const Gap = "[…]"

// A Quote is a span that code copied from a view.
type Quote struct {
	Text string
	view *View
}

// A View is the visible text of a whole page at one moment.
type View struct {
	// Spans are its lines, with prose cut into sentences.
	Spans []string
	// Unscrolled says that the page draws more as it is scrolled. Scrolled says that it was scrolled
	// through for this view, and Cut that this was stopped short of its end.
	Unscrolled, Scrolled, Cut bool
	// Rows is how many rows the page's largest virtual grid says it has.
	Rows int
	// drawn is the view without what only scrolling brought in, if this one has that.
	drawn *View

	observation, url string
	status           int
	truncated        bool
	gaps             int // frames that could not be read
	deeds            int // how many came before it

	// title and offered are those of the observation that it was read with.
	title   string
	offered []protocol.Control

	keys  []string // for each span, its words
	known map[string]bool
	index func() *index
}

// An index keeps the comparison of two long pages from taking the square of their length.
type index struct {
	words words.Words
	// places says where each word stands in words, and shapes which keys have each shape.
	places map[string][]int
	shapes map[string][]string
}

func newView(r protocol.Reading) *View {
	v := &View{Unscrolled: r.Unscrolled, Rows: r.Rows, url: r.URL, truncated: r.Truncated, gaps: gapsIn(r), known: map[string]bool{}}
	v.Spans = slices.DeleteFunc(Spans(r.Text), func(span string) bool { return span == Gap })
	for _, s := range v.Spans {
		key := words.Split(s).String()
		v.keys, v.known[key] = append(v.keys, key), true
	}
	v.index = sync.OnceValue(func() *index {
		x := &index{places: map[string][]int{}, shapes: map[string][]string{}}
		for _, key := range v.keys {
			shape := Shape(key)
			x.shapes[shape] = append(x.shapes[shape], key)
			for w := range strings.FieldsSeq(key) {
				x.places[w], x.words = append(x.places[w], len(x.words)), append(x.words, w)
			}
		}
		return x
	})
	return v
}

// gapsIn counts the frames that a reading could not read. A page that draws more as it is scrolled has a note for that.
func gapsIn(r protocol.Reading) int {
	if r.Unscrolled {
		return max(0, len(r.Notes)-1)
	}
	return len(r.Notes)
}

// WithScrolled returns the view with the text that scrolling through its page gave. What
// is in that text alone can be quoted, but is never new: nobody knows since when it has been there.
func (v *View) WithScrolled(r protocol.Reading) *View {
	all := newView(r)
	all.Scrolled, all.Cut, all.drawn, all.gaps = true, r.Truncated, v, v.gaps
	all.observation, all.status, all.deeds, all.title, all.offered = v.observation, v.status, v.deeds, v.title, v.offered
	return all
}

// Quote returns a span of the view as a quote.
func (v *View) Quote(span string) Quote { return Quote{Text: span, view: v} }

// count says how often a run of words stands in the view.
func (v *View) count(key string) (n int) {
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

// had reports whether the view already said what a later quote says. A short
// line that only stood inside a longer one is new if the page now says it more often.
func (v *View) had(q Quote) bool {
	key := words.Split(q.Text).String()
	undrawn := q.view.drawn != nil && !q.view.drawn.known[key]
	return key == "" || undrawn || v.known[key] || v.count(key) > 0 && q.view.count(key) <= v.count(key)
}

// hadAllBut reports whether the view said the same as a quote but for its
// numbers, unless the phrase sought has a new one: a clock that ticks makes nothing new.
func (v *View) hadAllBut(q Quote, phrase words.Words) bool {
	return slices.ContainsFunc(v.index().shapes[Shape(words.Split(q.Text).String())], func(key string) bool {
		return !slices.ContainsFunc(phrase, words.Numeric) || strings.Contains(" "+key+" ", " "+phrase.String()+" ")
	})
}

// Shape returns the words of a text without its numbers.
func Shape(text string) string {
	return slices.DeleteFunc(words.Split(text), words.Numeric).String()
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

// Evidence returns the quote with its source.
func (q Quote) Evidence() protocol.Evidence {
	return protocol.Evidence{Quote: q.Text, URL: q.view.url, Observation: q.view.observation, Link: link(q.view.url, q.Text)}
}

// link returns an address that opens the page at the quote. One term of a text
// fragment cannot cross a cell, so a row is named by its first and last.
func link(address, quote string) string {
	terms := strings.FieldsFunc(quote, func(r rune) bool { return r == '\t' })
	if len(terms) > 2 {
		terms = []string{terms[0], terms[len(terms)-1]}
	}
	for i, term := range terms {
		terms[i] = strings.NewReplacer("+", "%20", "-", "%2D").Replace(url.QueryEscape(strings.TrimSpace(term)))
	}
	address, _, _ = strings.Cut(address, ":~:")
	if !strings.Contains(address, "#") {
		address += "#"
	}
	return address + ":~:text=" + strings.Join(terms, ",")
}
