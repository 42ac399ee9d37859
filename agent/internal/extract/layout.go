package extract

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"errand/agent/routine"
	"errand/internal/seq"
	"errand/internal/texts"
)

// In a pattern's lines, a value stands as its path in «», as in «/orders/*/total». Two holes hold no value.
const (
	anyText   = "«…»"
	anyDigits = "«#»"
	// each stands in a path for the items of a list.
	each = "/*"
	// spanned fills a column that the cell before it reaches into.
	spanned = "←"
)

var hole = texts.Pattern(`«(/[^»]*|…|#|)»`)

// A reading holds the values that some lines gave, by their paths.
type reading map[string]any

// add takes in another reading, and reports whether the two agree.
func (r reading) add(other reading) bool {
	for path, value := range other {
		if old, has := r[path]; has && old != value {
			return false
		}
		r[path] = value
	}
	return true
}

// Read returns the data that a layout finds in a page's spans, and the spans that it read. The
// data is nil unless every pattern is found, and nothing leaves a value or the end of a list in doubt.
func (s *Shape) Read(layout []routine.Pattern, spans []string) (json.RawMessage, []string) {
	var data any
	var read []string
	values := reading{}
	for _, pattern := range layout {
		m := s.matcherFor(pattern)
		found := m.find(spans)
		if len(found) == 0 {
			return nil, nil
		}
		var items []any
		for _, at := range found {
			r, _ := m.at(spans, at)
			if read = append(read, spans[at:at+len(m.lines)]...); m.list != nil {
				items = append(items, r.nested(*m.list+each))
			} else if !values.add(r) {
				return nil, nil
			}
		}
		if m.list != nil {
			data = put(data, *m.list, items)
		}
	}
	for path, value := range values {
		data = put(data, path, value)
	}
	return encode(data), read
}

// nested returns the reading as JSON's values, with the start of its paths cut off.
func (r reading) nested(start string) (data any) {
	for path, value := range r {
		data = put(data, strings.TrimPrefix(path, start), value)
	}
	return data
}

func put(data any, path string, value any) any {
	if path == "" {
		return value
	}
	name, _, _ := strings.Cut(path[1:], "/")
	object, is := data.(map[string]any)
	if !is {
		object = map[string]any{}
	}
	object[name] = put(object[name], path[1+len(name):], value)
	return object
}

// A matcher is a pattern that is ready for use.
type matcher struct {
	above *lineMatcher
	lines []lineMatcher
	// list is the path of the list whose items it matches, if it does.
	list *string
	// cells is how many a row has, if it matches the rows of a table.
	cells int
}

type lineMatcher struct {
	*regexp.Regexp
	// paths has one for each group, and numeric says whether its value is a number.
	paths   []string
	numeric []bool
}

func (s *Shape) matcherFor(p routine.Pattern) matcher {
	m := matcher{lines: seq.Map(p.Lines, s.lineMatcherFor)}
	if p.Above != "" {
		m.above = new(s.lineMatcherFor(p.Above))
	}
	if n := strings.Count(p.Above, "\t"); n > 0 && len(p.Lines) == 1 && strings.Count(p.Lines[0], "\t") >= n {
		m.cells = strings.Count(p.Lines[0], "\t") + 1
	}
	for _, line := range m.lines {
		for _, path := range line.paths {
			if list, _, found := strings.Cut(path, each); found {
				m.list = &list
			}
		}
	}
	return m
}

func (s *Shape) lineMatcherFor(line string) (m lineMatcher) {
	cells := strings.Split(line, "\t")
	for i, cell := range cells {
		expression, end, held := "", 0, len(m.paths)
		for _, at := range hole().FindAllStringSubmatchIndex(cell, -1) {
			expression, end = expression+regexp.QuoteMeta(cell[end:at[0]]), at[1]
			switch path := cell[at[2]:at[3]]; {
			case cell[at[0]:end] == anyText:
				expression += `[^\t]*`
			case cell[at[0]:end] == anyDigits:
				expression += digits
			case s.isNumeric(path):
				expression, m.paths, m.numeric = expression+`([-−]?`+digits+`)`, append(m.paths, path), append(m.numeric, true)
			default:
				expression, m.paths, m.numeric = expression+`([^\t]+?)`, append(m.paths, path), append(m.numeric, false)
			}
		}
		if cells[i] = expression + regexp.QuoteMeta(cell[end:]); len(cells) > 1 && len(m.paths) > held {
			cells[i] = "(?:" + cells[i] + ")?" // a row may leave a value out
		}
	}
	m.Regexp = regexp.MustCompile("^" + strings.ToValidUTF8(strings.Join(cells, "\t"), "") + "$")
	return m
}

const digits = `\d+(?:[.,\x{a0}\x{202f}]\d+)*`

func (s *Shape) isNumeric(path string) bool {
	for _, name := range strings.Split(path, "/")[1:] {
		if "/"+name == each {
			s = s.Item
		} else {
			s = s.Fields[name]
		}
		if s == nil {
			return false
		}
	}
	return s.Kind == "number" || s.Kind == "integer"
}

// at returns the values of the spans that begin at an index, if they match.
func (m matcher) at(spans []string, start int) (reading, bool) {
	r := reading{}
	for i, line := range m.lines {
		if start+i >= len(spans) {
			return nil, false
		}
		groups := line.FindStringSubmatch(spans[start+i])
		if groups == nil {
			return nil, false
		}
		for j, text := range groups[1:] {
			var value any = text
			if text == "" {
				continue
			} else if numbers := Numbers(text); line.numeric[j] && len(numbers) == 1 {
				value = numbers[0]
			}
			if !r.add(reading{line.paths[j]: value}) {
				return nil, false
			}
		}
	}
	return r, len(r) > 0
}

// find returns the index of each match, or none if the page is not laid out as it was.
func (m matcher) find(spans []string) (found []int) {
	matches := func(i int) bool { _, ok := m.at(spans, i); return ok }
	for i := range spans {
		if m.above != nil && (i == 0 || !m.above.MatchString(spans[i-1])) {
			continue
		}
		switch {
		case m.cells > 0:
			rows := m.rowsFrom(spans, i)
			if slices.ContainsFunc(rows, func(row int) bool { return !matches(row) }) {
				return nil
			}
			found = append(found, rows...)
		case !matches(i):
		case m.list != nil:
			return m.itemsFrom(spans, i)
		default:
			found = append(found, i)
		}
	}
	return found
}

// rowsFrom returns the rows of the table that begins at an index, but for those whose cells span columns, as a total's do.
func (m matcher) rowsFrom(spans []string, start int) (rows []int) {
	for i := start; i < len(spans) && strings.Contains(spans[i], "\t"); i++ {
		if cells := strings.Split(spans[i], "\t"); len(cells) == m.cells && !slices.Contains(cells, spanned) {
			rows = append(rows, i)
		}
	}
	return rows
}

// itemsFrom returns the matches from the first on, if they are evenly spaced. An item with a line more or less would be misread.
func (m matcher) itemsFrom(spans []string, first int) (items []int) {
	for i := first; i < len(spans); i++ {
		if _, matches := m.at(spans, i); !matches {
			continue
		}
		if n := len(items); n > 1 && i-items[n-1] != items[1]-items[0] {
			return nil
		}
		items, i = append(items, i), i+len(m.lines)-1
	}
	return items
}
