package mask

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// issued matches the first digits and the lengths that the card networks use. The page's script has the same.
	issued  = regexp.MustCompile(`^(?:(?:4\d|5[0-8]|2[2-7]|35|6\d)\d{14}(?:\d{3})?|3[47]\d{13}|3[0689]\d{12})$`)
	grouped = regexp.MustCompile(`\b(?:\d{14,19}|\d{4}[ -]\d{6}[ -]\d{4,5}|\d{4}(?:[ -]\d{4}){3})\b`)

	digitsOf = strings.NewReplacer(" ", "", "-", "").Replace
)

// IsCardNumber reports whether a text is a payment card's number, by its form and its check digit.
func IsCardNumber(text string) bool {
	digits, sum := digitsOf(text), 0
	if !issued.MatchString(digits) {
		return false
	}
	for i := range len(digits) {
		n := int(digits[len(digits)-1-i]-'0') << (i % 2)
		sum += n/10 + n%10
	}
	return sum%10 == 0
}

// CardNumbers returns the card numbers in a text.
func CardNumbers(text string) []string {
	return slices.DeleteFunc(grouped.FindAllString(text, -1), func(s string) bool { return !IsCardNumber(s) })
}
