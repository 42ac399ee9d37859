package mask

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// longestSpelt is the longest value whose escapes are looked for. The pattern of a longer one would be too large.
const longestSpelt = 8 << 10

// blanks matches a run of white space, which a reading folds and a form turns into plus signs.
const blanks = `(?i:[\s\p{Z}+]|%(?:25)*(?:2[0b]|0[9ad])|\\+(?:[nrt]|u00(?:2[0b]|0[9ad]))|&nbsp;|&#(?:32|x20);)+`

var entities = map[rune]string{'&': "amp", '<': "lt", '>': "gt", '"': "quot", '\'': "apos"}

// spellings returns the pattern of a value. Encoders differ in what they escape, so each character may be escaped or not.
func spellings(value string) *regexp.Regexp {
	if IsCardNumber(value) {
		return regexp.MustCompile(strings.Join(strings.Split(digitsOf(value), ""), `(?:[ \x{a0}+-]|%20)?`))
	}
	words := strings.Fields(value)
	for i, word := range words {
		var pattern strings.Builder
		for _, r := range word {
			if plain := r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)); plain || len(value) > longestSpelt {
				pattern.WriteString(regexp.QuoteMeta(string(r)))
			} else {
				fmt.Fprintf(&pattern, `(?:(?i:%s)|\\*%s)`, escapes(r), regexp.QuoteMeta(string(r)))
			}
		}
		words[i] = pattern.String()
	}
	return regexp.MustCompile(strings.Join(words, blanks))
}

// escapes returns the pattern of a character in an address, in JSON or a string literal, and in HTML. The first two may be nested.
func escapes(r rune) string {
	var inAddress, inJSON string
	for _, b := range []byte(string(r)) {
		inAddress += fmt.Sprintf(`%%(?:25)*%02x`, b)
	}
	for _, unit := range utf16.AppendRune(nil, r) {
		inJSON += fmt.Sprintf(`\\+u%04x`, unit)
	}
	pattern := fmt.Sprintf(`(?:%%5c)*%s|%s|\\+x%02[3]x|&#0*%[3]d;|&#x0*%[3]x;`, inAddress, inJSON, r)
	if name := entities[r]; name != "" {
		pattern += "|&" + name + ";"
	}
	return pattern
}
