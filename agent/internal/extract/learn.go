package extract

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"errand/agent/routine"
	"errand/internal/seq"
	"errand/internal/texts"
)

const (
	// mostItemLines is how many lines one item of a list may take, and mostTries how many items are tried as the model for all.
	mostItemLines = 8
	mostTries     = 10
)

// A Sample is data that a chooser took from a page's spans, of which it pointed to some.
type Sample struct {
	Data          json.RawMessage
	Spans, Quoted []string
}

// Items counts the items of the sample's lists.
func (s Sample) Items() int {
	return len(slices.Concat(slices.Collect(maps.Values(split(s.Data).lists))...))
}

// A Reader finds data in a page's spans, and returns it with the spans that it read.
type Reader func(spans []string) (json.RawMessage, []string)

// Gives reports whether the reader finds in the samples' pages all of their data, and no other.
func (read Reader) Gives(samples []Sample) bool {
	taken, found := map[string]bool{}, map[string]bool{}
	for _, sample := range samples {
		data, _ := read(sample.Spans)
		maps.Copy(found, split(data).entries())
		maps.Copy(taken, split(sample.Data).entries())
	}
	return len(taken) > 0 && maps.Equal(taken, found)
}

// ReaderOf returns the reader that goes by a layout.
func (s *Shape) ReaderOf(layout []routine.Pattern) Reader {
	return func(spans []string) (json.RawMessage, []string) { return s.Read(layout, spans) }
}

// Learn returns where the samples' data stands in their pages, or nil if no layout gives all of it back. The words of the task stay in its patterns.
func (s *Shape) Learn(samples []Sample, task string) (layout []routine.Pattern) {
	l, p := learner{s, samples[0], task}, split(samples[0].Data)
	for _, path := range slices.Sorted(maps.Keys(p.values)) {
		for _, pattern := range l.placesOf(path, p.values) {
			if !slices.ContainsFunc(layout, func(old routine.Pattern) bool {
				return old.Above == pattern.Above && slices.Equal(old.Lines, pattern.Lines)
			}) {
				layout = append(layout, pattern)
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(p.lists)) {
		layout = append(layout, l.list(path, p.lists[path])...)
	}
	if !s.ReaderOf(layout).Gives(samples) {
		return nil
	}
	return layout
}

// parts are data as single values and lists of items, by their paths.
type parts struct {
	values reading
	lists  map[string][]reading
}

func split(data json.RawMessage) parts {
	var value any
	_ = json.Unmarshal(data, &value) // no data has no parts
	p := parts{values: reading{}, lists: map[string][]reading{}}
	p.walk(value, "", p.values)
	return p
}

func (p parts) walk(value any, path string, into reading) {
	switch v := value.(type) {
	case map[string]any:
		for name, member := range v {
			p.walk(member, path+"/"+name, into)
		}
	case []any:
		for _, element := range v {
			item := reading{}
			if p.walk(element, path+each, item); len(item) > 0 {
				p.lists[path] = append(p.lists[path], item)
			}
		}
	case nil:
	default:
		if v != "" {
			into[path] = v
		}
	}
}

func (p parts) entries() map[string]bool {
	all := map[string]bool{}
	for path, value := range p.values {
		all[string(encode(reading{path: value}))] = true
	}
	for _, item := range slices.Concat(slices.Collect(maps.Values(p.lists))...) {
		all[string(encode(item))] = true
	}
	return all
}

type learner struct {
	shape *Shape
	Sample
	task string
}

// placesOf returns a pattern for each line that holds a value, or for each that the chooser pointed to. A
// subtotal may equal the total today, so all are kept, and on a day when they differ the value is in doubt.
func (l learner) placesOf(path string, values reading) (patterns []routine.Pattern) {
	holds := func(line string) bool { return len(placeOf(values[path], line)) > 0 }
	pointed := slices.ContainsFunc(l.Quoted, holds)
	for i, line := range l.Spans {
		if !holds(line) || pointed && !slices.Contains(l.Quoted, line) {
			continue
		}
		var tries []routine.Pattern
		labelled := l.withHoles(line, values, false)
		if i > 0 && strings.Count(line, "\t") >= rowCells-1 {
			tries = append(tries, routine.Pattern{Above: l.literal(l.Spans[i-1]), Lines: []string{l.withHoles(line, values, true)}})
		}
		if strings.ContainsFunc(hole().ReplaceAllString(labelled, ""), unicode.IsLetter) {
			tries = append(tries, routine.Pattern{Lines: []string{labelled}})
		}
		if i > 0 {
			tries = append(tries, routine.Pattern{Above: l.literal(l.Spans[i-1]), Lines: []string{labelled}})
		}
		if pattern, found := seq.First(tries, func(p routine.Pattern) bool {
			data, _ := l.shape.Read([]routine.Pattern{p}, l.Spans)
			return split(data).values[path] == values[path]
		}); found {
			patterns = append(patterns, pattern)
		}
	}
	return patterns
}

// list returns the one pattern that matches a list's items, or none.
func (l learner) list(path string, items []reading) []routine.Pattern {
	first, _ := l.linesOf(items[0])
	if first < 1 || first > 1 && isRowLike(l.Spans[first-2], l.Spans[first-1]) && isRowLike(l.Spans[first-1], l.Spans[first]) {
		return nil // nothing heads it, or rows above the first item were left out
	}
	for _, item := range items[:min(len(items), mostTries)] {
		from, to := l.linesOf(item)
		if from < 0 {
			return nil
		}
		left := maps.Clone(item)
		pattern := routine.Pattern{Above: l.literal(l.Spans[first-1])}
		for _, line := range l.Spans[from:to] {
			pattern.Lines = append(pattern.Lines, l.withHoles(line, left, true))
			maps.DeleteFunc(left, func(_ string, value any) bool { return len(placeOf(value, line)) > 0 })
		}
		// A sample may be a part of a long page.
		data, _ := l.shape.Read([]routine.Pattern{pattern}, l.Spans)
		if found := split(data).lists[path]; len(found) >= len(items) && slices.EqualFunc(found[:len(items)], items, maps.Equal) {
			return []routine.Pattern{pattern}
		}
	}
	return nil
}

func isRowLike(a, b string) bool {
	return strings.Contains(a, "\t") && strings.Count(a, "\t") == strings.Count(b, "\t")
}

// linesOf returns the first of the shortest runs of lines that hold all of an item's values, or -1.
func (l learner) linesOf(item reading) (from, to int) {
	for n := 1; n <= mostItemLines; n++ {
		for from := 0; from+n <= len(l.Spans); from++ {
			text := strings.Join(l.Spans[from:from+n], "\n")
			if !slices.ContainsFunc(slices.Collect(maps.Values(item)), func(value any) bool { return len(placeOf(value, text)) == 0 }) {
				return from, from + n
			}
		}
	}
	return -1, -1
}

// withHoles returns a line as a pattern. If it is one of a kind's many, a cell that holds no value may hold anything, unless
// the task names what it holds: the task may be for the rows that say so.
func (l learner) withHoles(line string, values reading, oneOfMany bool) string {
	type found struct {
		at   []int
		path string
	}
	// Longer values go first, so that a number is not looked for inside an id.
	paths := slices.SortedFunc(maps.Keys(values), func(a, b string) int {
		return cmp.Or(len(encode(values[b]))-len(encode(values[a])), strings.Compare(a, b))
	})
	var holes []found
	// The second round finds a value in a further cell, which must then agree with the first.
	for _, path := range slices.Concat(paths, paths) {
		free := func(at []int) bool {
			return !slices.ContainsFunc(holes, func(h found) bool { return at[0] < h.at[1] && h.at[0] < at[1] })
		}
		if at, is := seq.First(placeOf(values[path], line), free); is {
			holes = append(holes, found{at, path})
		}
	}
	slices.SortFunc(holes, func(a, b found) int { return a.at[0] - b.at[0] })
	pattern, end := "", 0
	for _, h := range holes {
		pattern, end = pattern+l.literal(line[end:h.at[0]])+"«"+h.path+"»", h.at[1]
	}
	cells, plain := strings.Split(pattern+l.literal(line[end:]), "\t"), strings.Split(line, "\t")
	for i, cell := range cells {
		holdsValue := hole().MatchString(strings.ReplaceAll(cell, anyDigits, ""))
		if named := i < len(plain) && texts.Key(plain[i]) != "" && texts.Mentions(l.task, plain[i]); oneOfMany && !holdsValue && !named {
			cells[i] = anyText
		}
	}
	return strings.Join(cells, "\t")
}

var number = texts.Pattern(digits)

// literal returns a text as a pattern in which any number may change, but for those of the task.
func (l learner) literal(text string) string {
	return number().ReplaceAllStringFunc(text, func(n string) string {
		if texts.Mentions(l.task, n) {
			return n
		}
		return anyDigits
	})
}

// placeOf returns each place where a value stands in a text: a string as whole words, and a number in any spelling.
func placeOf(value any, text string) (places [][]int) {
	switch v := value.(type) {
	case float64:
		for _, at := range number().FindAllStringIndex(text, -1) {
			if sign, size := utf8.DecodeLastRuneInString(text[:at[0]]); v < 0 && (sign == '-' || sign == '−') {
				at[0] -= size
			}
			if slices.Equal(Numbers(text[at[0]:at[1]]), []float64{v}) {
				places = append(places, at)
			}
		}
	case string:
		inWord := func(r rune, _ int) bool { return texts.IsWord(string(r)) && !texts.IsUnspaced(string(r)) }
		for from := 0; strings.Contains(text[from:], v); {
			start := from + strings.Index(text[from:], v)
			if from = start + len(v); !inWord(utf8.DecodeLastRuneInString(text[:start])) && !inWord(utf8.DecodeRuneInString(text[from:])) {
				places = append(places, []int{start, from})
			}
		}
	}
	return places
}
