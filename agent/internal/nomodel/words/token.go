package words

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"errand/internal/texts"
)

// The tokens that all punctuation is reduced to.
const (
	comma    = ","
	period   = "."
	question = "?"
)

// tokenize keeps a text's words and symbols, folded, and the punctuation that ends a clause.
func tokenize(text string) []string {
	var tokens []string
	all := texts.Tokens(fold(text))
	isSpacedWord := func(i int) bool { return 0 <= i && i < len(all) && texts.IsWord(all[i]) && !texts.IsUnspaced(all[i]) }
	for i, token := range all {
		switch r := texts.First(token); {
		case texts.IsWord(token):
			tokens = append(tokens, latinize(token))
		case unicode.IsSymbol(r) && r != '|', strings.ContainsRune("&‹›«»", r):
			tokens = append(tokens, token)
		case strings.ContainsRune(".,:", r) && isSpacedWord(i-1) && isSpacedWord(i+1): // as in report.pdf and 4,99
		case r == '?':
			tokens = append(tokens, question)
		case strings.ContainsRune(".!;。\n", r):
			tokens = append(tokens, period)
		case strings.ContainsRune(",:、()–—·•|\t", r):
			tokens = append(tokens, comma)
		}
	}
	return tokens
}

// fold drops what a reader would not notice: case, accents, width and
// invisible characters.
func fold(text string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if 0x300 <= r && r <= 0x36f || unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(strings.ReplaceAll(text, "ß", "ss"))))
}

// latinize restores a Latin word that has look-alikes from other scripts in it.
func latinize(word string) string {
	const foreign, latin = "аеорсухіѕјԁкмтвнοαενικτρ", "aeopcyxisjdkmtbhoaeviktp"
	if len(word) == utf8.RuneCountInString(word) || !strings.ContainsFunc(word, func(r rune) bool { return 'a' <= r && r <= 'z' }) {
		return word
	}
	return strings.Map(func(r rune) rune {
		if i := strings.IndexRune(foreign, r); i >= 0 {
			return rune(latin[utf8.RuneCountInString(foreign[:i])])
		}
		return r
	}, word)
}

func isBreak(token string) bool { return token == comma || token == period || token == question }
