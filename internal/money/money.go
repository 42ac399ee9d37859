// Package money finds the sums of money in a text, in any currency.
package money

import (
	"cmp"
	_ "embed"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"errand/internal/seq"
	"errand/internal/texts"
)

//go:embed currencies.txt
var currencies string

// A Sum is an amount as a text gives it.
type Sum struct {
	Text  string
	Value float64
	// Sign is what stands for its currency, in lower case. It is empty for a bare number.
	Sign string
}

// Comparable reports whether two sums may be in the same currency. A bare number may be in any.
func (s Sum) Comparable(other Sum) bool {
	codes := table().codes
	shared := slices.ContainsFunc(codes[s.Sign], func(code string) bool { return slices.Contains(codes[other.Sign], code) })
	return shared || s.Sign == other.Sign || s.Sign == "" || other.Sign == ""
}

const gap = `[ \x{a0}\x{202f}]`

var (
	number = texts.Pattern(`\d+(?:(?:[.,'’]|` + gap + `\d\d)\d+)*(?:[.,][-–])?`)
	cents  = texts.Pattern(`[.,](?:\d\d|[-–])$`)
	// What stands beside a number in the place of a sign.
	wordAfter  = texts.Pattern(`^` + gap + `?(\pL+)`)
	wordBefore = texts.Pattern(`^(\pL{1,4})\.?` + gap + `?$`)
)

type signTable struct {
	// codes are the currencies that a sign or a word, in lower case, can stand for.
	codes map[string][]string
	// signs and words are regular expressions.
	signs, words string
}

var table = sync.OnceValue(func() signTable {
	t, signs := signTable{codes: map[string][]string{}}, map[string]bool{}
	var words []string
	for line := range strings.Lines(currencies) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		written, spoken, _ := strings.Cut(line, "|")
		own, names := strings.Fields(written), strings.Fields(spoken)
		names = append(names, seq.Map(names, func(name string) string { return name + "s" })...)
		for _, sign := range slices.Concat(own, names) {
			t.codes[strings.ToLower(sign)] = append(t.codes[strings.ToLower(sign)], own[0])
		}
		for _, sign := range own {
			signs[sign] = true
		}
		words = append(words, names...)
	}
	longestFirst := slices.SortedFunc(maps.Keys(signs), func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	t.signs = strings.Join(seq.Map(longestFirst, regexp.QuoteMeta), "|") + `|\p{Sc}`
	t.words = strings.Join(words, "|")
	return t
})

// People write the commonest codes in lower case too. Others would then be words: "try 3", "pen 2".
const lower, letter = `usd|eur|gbp|chf|jpy|cny|brl|rub|inr|cad|aud|mxn|pln|rs`, `\p{Latin}\p{Cyrillic}`

var signBefore = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[^` + letter + `])((` + Signs() + `|` + lower + `)\.?` + gap + `?)$|((\p{Sc})` + gap + `?)$`)
})

var signAfter = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(` + gap + `?((?i:` + table().words + `)|` + Signs() + `|` + lower + `))(?:$|[^` + letter + `\d])`)
})

// Signs returns a regular expression for the currencies' codes and signs, which JavaScript can read too.
func Signs() string { return table().signs }

// In returns the sums in a text: the numbers that have a currency's sign, code or name beside them.
func In(text string) []Sum {
	var sums []Sum
	for _, n := range numbersIn(text) {
		if n.known {
			sums = append(sums, n.Sum)
		}
	}
	return sums
}

// Possible returns every number in a text as if it were a sum. One with no known currency has the word beside it as its sign.
func Possible(text string) []Sum {
	return seq.Map(numbersIn(text), func(n found) Sum { return n.Sum })
}

// Likely returns the sums in a text, and also the numbers that have cents.
func Likely(text string) []Sum {
	likely := seq.Filter(numbersIn(text), func(n found) bool { return n.known || cents().MatchString(n.Text) })
	return seq.Map(likely, func(n found) Sum { return n.Sum })
}

type found struct {
	Sum
	known bool
}

func numbersIn(text string) []found {
	const reach = 24 // bytes, enough for any sign
	text = text[:min(len(text), 64<<10)]
	var all []found
	for _, at := range number().FindAllStringIndex(text, -1) {
		before, digits, after := text[max(at[0]-reach, 0):at[0]], text[at[0]:at[1]], text[at[1]:min(at[1]+reach, len(text))]
		n := found{Sum: Sum{Text: digits, Value: parse(digits)}}
		if m := signBefore().FindStringSubmatch(before); m != nil && (m[2] != "R" || len(digits) > 1) {
			n.Text, n.Sign, n.known = m[1]+m[3]+digits, m[2]+m[4], true
		} else if m := signAfter().FindStringSubmatch(after); m != nil {
			n.Text, n.Sign, n.known = digits+m[1], m[2], true
		} else if m := wordAfter().FindStringSubmatch(after); m != nil {
			n.Sign = m[1]
		} else if m := wordBefore().FindStringSubmatch(before); m != nil {
			n.Sign = m[1]
		}
		n.Sign = strings.ToLower(n.Sign)
		all = append(all, n)
	}
	return all
}

// parse reads 1,234.50 and 1.234,50 alike: only the last mark can start the cents, and not if three digits follow it.
func parse(number string) float64 {
	whole, cents := strings.TrimRight(number, ".,-–"), ""
	if i := strings.LastIndexAny(whole, ".,"); i >= 0 && len(whole)-i != 4 {
		whole, cents = whole[:i], whole[i+1:]
	}
	digits := func(text string) string {
		return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }), "")
	}
	value, _ := strconv.ParseFloat(digits(whole)+"."+digits(cents), 64) // too many digits give infinity, which matches no task
	return value
}
