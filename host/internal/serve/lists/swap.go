package lists

import (
	"slices"
	"strconv"
	"strings"

	"errand/internal/money"
	"errand/internal/seq"
	"errand/internal/texts"
)

// A swap puts one row's values in the place of another's. It goes by tokens, since a page may write 1200 as $1,200.00.
type swap []exchange

type exchange struct{ from, to []string }

func newSwap(from, to map[string]string) (s swap) {
	for key := range from {
		s = append(s, exchange{tokens(from[key]), tokens(to[key])})
	}
	return seq.Filter(s, func(x exchange) bool { return len(x.from) > 0 })
}

var (
	token   = texts.Pattern(`\d+:\d\d(?::\d\d)?|(?:\d{1,3}(?:[.,'’\x{a0}\x{202f}]\d{3})+|\d+)(?:[.,]\d\d?)?\b|[\p{Han}\p{Hiragana}\p{Katakana}\p{Sc}%]|[\pL\pM\d]+|\B[-−]\b`)
	decimal = texts.Pattern(`^\d+(?:[^\d:\pL]\d+)+$`)
)

// tokens returns a text's words in lower case, its signs of money, its minus signs, and its numbers in one spelling.
func tokens(text string) []string {
	return seq.Map(token().FindAllString(strings.ToLower(text), -1), func(t string) string {
		if decimal().MatchString(t) {
			return strconv.FormatFloat(money.Possible(t)[0].Value, 'f', -1, 64)
		}
		return t
	})
}

// turns reports whether the swap turns one text into another. A value that stays where it was is no match.
func (s swap) turns(from, to string) bool {
	a, b := tokens(from), tokens(to)
	for len(a) > 0 {
		here := seq.Filter(s, func(x exchange) bool { return hasPrefix(a, x.from) })
		if len(here) == 0 {
			here = swap{{a[:1], a[:1]}}
		}
		// Two columns may have had the same value. The longest that fits is taken, and never taken back, so that no page can make this slow.
		fitting := seq.Filter(here, func(x exchange) bool { return hasPrefix(b, x.to) })
		best, _ := seq.Best(fitting, func(x exchange) int { return len(x.from) + len(x.to) })
		if len(best) == 0 {
			return false
		}
		a, b = a[len(best[0].from):], b[len(best[0].to):]
	}
	return len(b) == 0
}

// isValue reports whether a field holds the same column's value in both rows, however it groups or cuts it short.
func (s swap) isValue(a, b string) bool {
	holds := func(field string, value []string) bool {
		held, whole := strings.Join(tokens(field), ""), strings.Join(value, "")
		return held == whole || strings.HasSuffix(field, "…") && len(held) > 40 && strings.HasPrefix(whole, held[:40])
	}
	return slices.ContainsFunc(s, func(x exchange) bool { return holds(a, x.from) && holds(b, x.to) })
}

// carries reports whether the second lines have the new value for each old one that the first have.
func (s swap) carries(a, b []string) bool {
	was, now := tokens(strings.Join(a, "\n")), tokens(strings.Join(b, "\n"))
	return !slices.ContainsFunc(s, func(x exchange) bool { return isTelling(x.from) && contains(was, x.from) && !contains(now, x.to) })
}

// namedIn reports whether the lines have a value that the swap changes.
func (s swap) namedIn(lines []string) bool {
	words := tokens(strings.Join(lines, "\n"))
	return slices.ContainsFunc(s, func(x exchange) bool {
		return isTelling(x.from) && contains(words, x.from) && !slices.Equal(x.from, x.to)
	})
}

// isTelling reports whether a value is too long to stand in a line by chance.
func isTelling(value []string) bool { return len(strings.Join(value, "")) > 2 }

// countsOn reports whether two lines differ only as a clock does, or as a count that has moved by one for each row at most.
func countsOn(a, b string, rows int) bool {
	return len(money.Likely(b)) == 0 && slices.EqualFunc(tokens(a), tokens(b), func(a, b string) bool {
		was, notBefore := strconv.Atoi(a)
		now, notNow := strconv.Atoi(b)
		counts := notBefore == nil && notNow == nil && max(now-was, was-now) <= rows
		return a == b || counts || strings.Contains(a, ":") && strings.Contains(b, ":")
	})
}

func hasPrefix(words, prefix []string) bool {
	return len(prefix) <= len(words) && slices.Equal(words[:len(prefix)], prefix)
}

func contains(words, phrase []string) bool { return texts.Index(words, phrase) >= 0 }
