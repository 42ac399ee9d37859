package arithmetic

import (
	"math/big"
	"slices"
	"strings"

	"errand/internal/texts"
)

// written matches a number with any of the separators that pages use. A space counts only before a group of three digits.
var written = texts.Pattern(`\d+(?:[.,'’]\d+|[ \x{a0}\x{202f}]\d{3}\b)*`)

// spaces removes the separators that are never a decimal mark.
var spaces = strings.NewReplacer(" ", "", "\u00a0", "", "\u202f", "", "'", "", "’", "")

// maxDigits keeps a page's endless run of digits from being worked with.
const maxDigits = 40

// Numbers counts how often each value stands in some texts. Signs are left out.
type Numbers map[string]int

// In finds the numbers in texts. One that can be read in two ways, such as 1.250, counts as both.
func In(text ...string) Numbers {
	found := Numbers{}
	for _, number := range written().FindAllString(strings.Join(text, "\n"), -1) {
		for _, value := range readings(number) {
			found[value]++
		}
	}
	return found
}

// Missing returns the first number of a text that is not among these in any reading, or "".
func (n Numbers) Missing(text string) string {
	for _, number := range written().FindAllString(text, -1) {
		if !slices.ContainsFunc(readings(number), func(value string) bool { return n[value] > 0 }) {
			return number
		}
	}
	return ""
}

// readings returns the values that a written number can have: with a decimal point, with a
// decimal comma and, if it may be several numbers, as a date or a line of CSV is, those of its parts.
func readings(number string) (values []string) {
	if len(number) > maxDigits {
		return []string{number}
	}
	digits := spaces.Replace(number)
	ways := []string{ungrouped(digits, ",", "."), ungrouped(digits, ".", ",")}
	if parts := strings.Split(number, " "); len(parts) > 1 {
		for _, part := range parts {
			values = append(values, readings(part)...)
		}
	} else if ways[0]+ways[1] == "" {
		ways = strings.FieldsFunc(digits, func(r rune) bool { return r == '.' || r == ',' })
	}
	if ungrouped(digits, ",", ".") == "" {
		ways = append(ways, strings.Split(digits, ",")...)
	}
	for _, way := range ways {
		if value, ok := decimal(way); ok {
			values = append(values, value.RatString())
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// ungrouped returns a number with a decimal point and no separators, or "" if it is not written with these two.
func ungrouped(number, separator, point string) string {
	whole, fraction, _ := strings.Cut(number, point)
	groups := strings.Split(whole, separator)
	if lastIsShort := len(groups) > 1 && len(groups[len(groups)-1]) != 3; lastIsShort || strings.ContainsAny(fraction, ".,") {
		return ""
	}
	return strings.TrimSuffix(strings.Join(groups, "")+"."+fraction, ".")
}

var plain = texts.Pattern(`^\d+(\.\d+)?$`)

// decimal reads digits with at most a decimal point.
func decimal(text string) (*big.Rat, bool) {
	if len(text) > maxDigits || !plain().MatchString(text) {
		return nil, false
	}
	return new(big.Rat).SetString(text)
}
