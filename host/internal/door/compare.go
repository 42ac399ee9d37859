package door

import (
	"strings"
	"unicode"
)

// A likeness is how what a field holds relates to what was typed into it.
type likeness int

const (
	different likeness = iota
	reformatted
	same
)

// compare tells a mask's formatting from loss. A field may change case, add or
// drop separators and dress up a number; it may not change what the text says.
func compare(typed, held string, editor bool) likeness {
	typed = strings.ReplaceAll(typed, "\r\n", "\n")
	switch {
	case typed == held:
		return same
	case editor:
		// Blocks and blanks are an editor's own business.
		if strings.Join(words(typed), " ") == strings.Join(words(held), " ") {
			return same
		}
		return different
	}
	if want, ok := amount(typed); ok && strings.ContainsFunc(typed+held, dressesAmount) {
		if got, ok := amount(held); ok {
			return verdictOf(want == got)
		}
	}
	if strings.HasPrefix(strings.TrimSpace(typed), "-") != strings.HasPrefix(strings.TrimSpace(held), "-") {
		return different
	}
	want, got := essence(typed), essence(held)
	if want != got && strings.HasPrefix(held, "+") && !strings.HasPrefix(typed, "+") {
		// A telephone mask supplies the country code.
		if code, rest, ok := strings.Cut(strings.ReplaceAll(held, "(", " "), " "); ok && len(code) <= 4 {
			got = essence(rest)
		}
	}
	// An unfilled slot of a mask means that the text was too short for it.
	unfilled := strings.Count(held, "_") > strings.Count(typed, "_")
	return verdictOf(want == got && (want == "") == (typed == "") && (want == "" || !unfilled))
}

func dressesAmount(r rune) bool { return r == '.' || r == ',' || r == '%' || unicode.Is(unicode.Sc, r) }

func verdictOf(equal bool) likeness {
	if equal {
		return reformatted
	}
	return different
}

func words(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' })
}

// essence is a text without case and separators. Only between digits, or in
// a mask's empty slots, is punctuation a separator.
func essence(s string) string {
	numeric, hasDigit := !strings.ContainsFunc(s, unicode.IsLetter), strings.ContainsAny(s, "0123456789")
	return strings.Map(func(r rune) rune {
		if numeric && (unicode.IsSpace(r) || strings.ContainsRune("-()/.:_+", r)) || hasDigit && (unicode.IsSpace(r) || r == '-') {
			return -1
		}
		return unicode.ToLower(r)
	}, strings.TrimSpace(s))
}

// amount reads a number that may have a currency sign, grouping and either
// decimal mark, and returns it in one spelling.
func amount(s string) (string, bool) {
	s = strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Sc, r) || r == '%' || r == '\'' {
			return -1
		}
		return r
	}, s)
	s, negative := strings.CutPrefix(s, "-")
	if s == "" || strings.ContainsFunc(s, func(r rune) bool { return !strings.ContainsRune("0123456789.,", r) }) {
		return "", false
	}
	whole, fraction := s, ""
	// Three digits after the only kind of mark are a group of thousands, unless nothing comes before it.
	bothMarks := strings.Contains(s, ".") && strings.Contains(s, ",")
	if i := strings.LastIndexAny(s, ".,"); i >= 0 && (len(s)-i != 4 || bothMarks || strings.Trim(s[:i], "0") == "") {
		if whole, fraction = s[:i], s[i+1:]; strings.Contains(whole, s[i:i+1]) {
			return "", false
		}
	}
	groups := strings.FieldsFunc(whole, func(r rune) bool { return r == '.' || r == ',' })
	for i, group := range groups {
		if i > 0 && len(group) != 3 {
			return "", false
		}
	}
	number := strings.TrimLeft(strings.Join(groups, ""), "0") + "." + strings.TrimRight(fraction, "0")
	if negative {
		number = "-" + number
	}
	return number, true
}
