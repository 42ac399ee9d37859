package extract

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"errand/agent/internal/ledger"
	"errand/internal/seq"
	"errand/internal/texts"
)

// A backer finds the quote for each value.
type backer struct {
	lines []line
	// selected counts the lines at the front that the chooser pointed to.
	selected int
	related  func(a, b string) bool
	// next is the line after the last item's.
	next int
}

type line struct {
	quote   ledger.Quote
	words   string
	numbers []float64
}

func lineOf(q ledger.Quote) line {
	return line{quote: q, words: " " + texts.Key(q.Text) + " ", numbers: Numbers(q.Text)}
}

// finder returns the test for a line that holds a string or a number, and nil for any other value.
func finder(value any) func(line) bool {
	switch v := value.(type) {
	case string:
		key := " " + texts.Key(v) + " "
		return func(l line) bool {
			return strings.Contains(l.words, key) || key == "  " && strings.Contains(l.quote.Text, v)
		}
	case float64:
		return func(l line) bool { return slices.Contains(l.numbers, v) }
	}
	return nil
}

// back returns the value with each leaf backed, and without nulls. A leaf is
// looked for first in home, the line that holds most of its siblings.
func (b *backer) back(s *Shape, value any, path string, home *line) (any, error) {
	switch v := value.(type) {
	case nil:
		return nil, nil
	case map[string]any:
		return b.object(s, v, path, home)
	case []any:
		if s.Item == nil {
			return nil, fmt.Errorf("%s is a list, and the schema wants a %s", place(path), s.Kind)
		}
		out := []any{}
		for i, item := range v {
			backed, err := b.back(s.Item, item, path+"/"+strconv.Itoa(i), nil)
			if err != nil {
				return nil, err
			}
			if backed != nil {
				out = append(out, backed)
			}
		}
		return out, nil
	}
	holds := finder(value)
	switch {
	case value == "":
		return nil, nil
	case home != nil && (holds == nil || holds(*home)):
		return backed{value, home.quote}, nil
	case holds != nil:
		i := slices.IndexFunc(b.lines, holds)
		if i >= 0 && home != nil && home.cells() >= rowCells && b.lines[i].cells() == home.cells() {
			return nil, fmt.Errorf("%s is from another row than the rest of its item", place(path))
		}
		if i >= 0 {
			return backed{value, b.lines[i].quote}, nil
		}
	}
	// A yes or no, or a class from an enum, is a reading of a line and not a copy of it.
	if (holds == nil || s.Enum != nil) && b.selected > 0 {
		name := texts.Spaced(path[strings.LastIndex(path, "/")+1:])
		i := slices.IndexFunc(b.lines[:b.selected], func(l line) bool { return b.related(l.quote.Text, name) })
		return backed{value, b.lines[max(i, 0)].quote}, nil
	}
	return nil, fmt.Errorf("%s is %.80v, which the page does not say; copy values exactly", place(path), string(encode(value)))
}

// object backs an object's fields. One that is nested in an item shares the item's row.
func (b *backer) object(s *Shape, v map[string]any, path string, home *line) (any, error) {
	if s.Fields == nil {
		return nil, fmt.Errorf("%s is an object, and the schema wants a %s", place(path), s.Kind)
	}
	if home == nil || home.cells() < rowCells {
		home = b.home(v)
	}
	out := map[string]any{}
	for _, name := range s.Names() {
		field, err := b.back(s.Fields[name], v[name], path+"/"+name, home)
		if err != nil {
			return nil, err
		}
		if field != nil {
			out[name] = field
		}
	}
	if len(out) == 0 {
		return nil, nil
	}
	return out, nil
}

// home returns the line that holds most of an object's values, if it is a row or holds several.
func (b *backer) home(v map[string]any) *line {
	var tests []func(line) bool
	for _, field := range v {
		if holds := finder(field); holds != nil {
			tests = append(tests, holds)
		}
	}
	// A list mostly follows its lines. Trying the next one first keeps a long list from taking the square of its length.
	if i := b.next; i < b.selected && len(tests) > 0 && (len(tests) > 1 || b.lines[i].cells() >= rowCells) {
		if !slices.ContainsFunc(tests, func(holds func(line) bool) bool { return !holds(b.lines[i]) }) {
			b.next++
			return &b.lines[i]
		}
	}
	var home *line
	top := 0
	for i := 0; i < len(b.lines) && top < len(tests); i++ {
		if held := seq.Count(tests, func(holds func(line) bool) bool { return holds(b.lines[i]) }); held > top {
			home, top, b.next = &b.lines[i], held, i+1
		}
	}
	if top < 2 && (home == nil || home.cells() < rowCells) {
		return nil
	}
	return home
}

// rowCells is the fewest cells in a row that is an item, and not a label with its value.
const rowCells = 3

func (l line) cells() int { return strings.Count(l.quote.Text, "\t") + 1 }

func place(path string) string { return "the data" + strings.Replace(path, "/", " at /", 1) }

var numberPattern = texts.Pattern(`((?:^|[\s(:])[-−]\p{Sc}?)?(\d+(?:[.,\x{a0}\x{202f}]\d+)*)`)

// Numbers returns the numbers in a text. Of a point and a comma, the last is
// the decimal mark; a lone comma before three digits groups thousands.
func Numbers(text string) []float64 {
	var all []float64
	for _, m := range numberPattern().FindAllStringSubmatch(text, -1) {
		digits := strings.NewReplacer("\u00a0", "", "\u202f", "").Replace(m[2])
		mark := strings.LastIndexAny(digits, ".,")
		repeated := mark >= 0 && strings.Count(digits, digits[mark:mark+1]) > 1
		thousands := len(digits)-mark == 4 && !strings.Contains(digits, ".")
		whole, fraction := digits, ""
		if mark >= 0 && !repeated && !thousands {
			whole, fraction = digits[:mark], digits[mark+1:]
		}
		if n, err := strconv.ParseFloat(strings.NewReplacer(",", "", ".", "").Replace(whole)+"."+fraction, 64); err == nil {
			if m[1] != "" {
				n = -n
			}
			all = append(all, n)
		}
	}
	return all
}
