// Package texts splits, compares and shortens text without regard to what it means.
package texts

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Tokens cuts a text into its words and the single characters between them.
// In Chinese and Japanese, which use no spaces, each character is a word.
func Tokens(text string) []string {
	var tokens []string
	for text != "" {
		rest := strings.TrimLeftFunc(text, inSpacedWord)
		if len(rest) == len(text) {
			_, size := utf8.DecodeRuneInString(text)
			rest = text[size:]
		}
		tokens, text = append(tokens, text[:len(text)-len(rest)]), rest
	}
	return tokens
}

// IsWord reports whether a token is a word, in any script.
func IsWord(token string) bool { return inSpacedWord(First(token)) || IsUnspaced(token) }

// IsUnspaced reports whether a token is Chinese or Japanese.
func IsUnspaced(token string) bool { return unspaced(First(token)) }

// First returns the first character of a text.
func First(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func inSpacedWord(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)) && !unspaced(r)
}

func unspaced(r rune) bool {
	return r >= 0x2e80 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana))
}

// Split returns the words of a text, in lower case. It spells out "n't", and writes
// a double l as one, so that "cancelled" and "canceled" are the same word.
func Split(text string) []string {
	text = strings.ReplaceAll(strings.ToLower(text), "’", "'")
	for _, r := range [][2]string{{"can't", "can not"}, {"cannot", "can not"}, {"won't", "will not"}, {"n't", " not"}, {"'s ", " "}, {"e-mail", "email"}, {"ll", "l"}} {
		text = strings.ReplaceAll(text, r[0], r[1])
	}
	return slices.DeleteFunc(Tokens(text), func(token string) bool { return !IsWord(token) })
}

// Key is the same for two texts that differ only in case, spacing and punctuation.
func Key(text string) string { return strings.Join(Split(text), " ") }

// Shape returns the key of a text without its numbers.
func Shape(text string) string { return strings.Join(slices.DeleteFunc(Split(text), Numeric), " ") }

// Index returns where a phrase first stands among words, or -1.
func Index(words, phrase []string) int {
	for i := 0; len(phrase) > 0 && i+len(phrase) <= len(words); i++ {
		if slices.Equal(words[i:i+len(phrase)], phrase) {
			return i
		}
	}
	return -1
}

// Mentions reports whether a phrase stands in a text, case and punctuation aside.
func Mentions(text, phrase string) bool {
	if words := Split(phrase); len(words) > 0 {
		return Index(Split(text), words) >= 0
	}
	return strings.Contains(text, strings.TrimSpace(phrase))
}

// Numeric reports whether a word has a digit in it.
func Numeric(word string) bool { return strings.ContainsFunc(word, unicode.IsDigit) }

// Clip puts text on one line and cuts it to at most n characters.
func Clip(text string, n int) string {
	if len(text) > 8*n {
		text = strings.ToValidUTF8(text[:8*n], "")
	}
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > n {
		return string(runes[:n-1]) + "…"
	}
	return string(runes)
}

// Cut returns the first n characters of a text as they are, and an ellipsis if there were more.
func Cut(text string, n int) string {
	for i := range text {
		if n--; n < 0 {
			return text[:i] + "…"
		}
	}
	return text
}

// Quoted returns the start of a text in quotation marks, for a message.
func Quoted(text string) string { return "“" + Clip(text, 120) + "”" }

// Pattern returns a regular expression that is compiled on first use, so that no command pays for it at its start.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var hump = Pattern(`(\p{Ll})(\p{Lu})`)

// Spaced puts a space where an identifier, such as "dueDate", starts a new word.
func Spaced(identifier string) string { return hump().ReplaceAllString(identifier, "$1 $2") }
