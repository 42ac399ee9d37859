package words

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// The tokens that all punctuation is reduced to.
const (
	comma    = ","
	period   = "."
	question = "?"
)

// tokenize splits text into folded words, symbols and punctuation. Scripts
// that use no spaces give a token for each character.
func tokenize(text string) []string {
	var tokens []string
	var word []rune
	flush := func() {
		if len(word) > 0 {
			tokens, word = append(tokens, unmask(word)), word[:0]
		}
	}
	runes := []rune(fold(text))
	for i, r := range runes {
		inWord := i+1 < len(runes) && len(word) > 0 && isSpaced(runes[i+1])
		if isSpaced(r) {
			word = append(word, r)
			continue
		}
		flush()
		switch {
		case unspaced(r), unicode.IsSymbol(r) && r != '|', strings.ContainsRune("&‹›«»", r):
			tokens = append(tokens, string(r))
		case inWord && strings.ContainsRune(".,:", r): // as in report.pdf and 4,99
		case r == '?':
			tokens = append(tokens, question)
		case strings.ContainsRune(".!;。\n", r):
			tokens = append(tokens, period)
		case strings.ContainsRune(",:、()–—·•|\t", r):
			tokens = append(tokens, comma)
		}
	}
	flush()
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

// unmask restores a Latin word that has look-alikes from other scripts in it.
func unmask(word []rune) string {
	const foreign, latin = "аеорсухіѕјԁкмтвнοαενικτρ", "aeopcyxisjdkmtbhoaeviktp"
	text := string(word)
	if len(text) == len(word) || !strings.ContainsFunc(text, func(r rune) bool { return 'a' <= r && r <= 'z' }) {
		return text
	}
	return strings.Map(func(r rune) rune {
		if i := strings.IndexRune(foreign, r); i >= 0 {
			return rune(latin[utf8.RuneCountInString(foreign[:i])])
		}
		return r
	}, text)
}

func unspaced(r rune) bool {
	return r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

func isSpaced(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)) && !unspaced(r)
}

func firstRune(token string) rune {
	r, _ := utf8.DecodeRuneInString(token)
	return r
}

func isBreak(token string) bool { return token == comma || token == period || token == question }

func isWord(token string) bool { return isSpaced(firstRune(token)) || unspaced(firstRune(token)) }

// splitCamel puts a space where an identifier starts a new word.
func splitCamel(code string) string {
	var out strings.Builder
	var last rune
	for _, r := range code {
		if unicode.IsUpper(r) && unicode.IsLower(last) {
			out.WriteByte(' ')
		}
		out.WriteRune(r)
		last = r
	}
	return out.String()
}
