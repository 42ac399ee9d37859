// Package texts splits, compares and shortens text without regard to what it means.
package texts

import (
	"slices"
	"strings"
	"unicode"
)

// Split returns the words of a text. It spells out "n't", and writes a double l
// as one, so that "cancelled" and "canceled" are the same word. In scripts
// without spaces, each character is a word.
func Split(text string) []string {
	text = strings.ReplaceAll(strings.ToLower(text), "’", "'")
	for _, r := range [][2]string{{"can't", "can not"}, {"cannot", "can not"}, {"won't", "will not"}, {"n't", " not"}, {"'s ", " "}, {"e-mail", "email"}, {"ll", "l"}} {
		text = strings.ReplaceAll(text, r[0], r[1])
	}
	var w []string
	start := -1
	for i, r := range text + " " {
		alone := r >= 0x3040 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
		inWord := !alone && (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r))
		if !inWord && start >= 0 {
			w, start = append(w, text[start:i]), -1
		}
		if alone {
			w = append(w, string(r))
		} else if inWord && start < 0 {
			start = i
		}
	}
	return w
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

// Quoted returns the start of a text in quotation marks, for a message.
func Quoted(text string) string { return "“" + Clip(text, 120) + "”" }
