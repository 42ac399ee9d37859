// Package words compares the wording of tasks and pages. It splits text into
// words, cuts them to stems, and finds listed phrases in them: those of a [List]
// for the chooser and the proof, and those of a [Class] for the judge.
package words

import (
	"slices"
	"strings"
	"unicode"
)

// Words are the words of a text, in lower case and in order.
type Words []string

// Split returns the words of a text. It spells out "n't", and writes a double l
// as one, so that "cancelled" and "canceled" are the same word. In scripts
// without spaces, each character is a word.
func Split(text string) Words {
	text = strings.ReplaceAll(strings.ToLower(text), "’", "'")
	for _, r := range [][2]string{{"can't", "can not"}, {"cannot", "can not"}, {"won't", "will not"}, {"n't", " not"}, {"'s ", " "}, {"e-mail", "email"}, {"ll", "l"}} {
		text = strings.ReplaceAll(text, r[0], r[1])
	}
	var w Words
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

// Stem cuts the common English endings off a word.
func Stem(word string) string {
	for _, ending := range []string{"ations", "ation", "ings", "ing", "ions", "ion", "ies", "ied", "ed", "es", "s", "e", "y"} {
		if stem, ok := strings.CutSuffix(word, ending); ok && len(stem) >= 3 && (ending != "s" || !strings.HasSuffix(stem, "s")) {
			word = stem
			break
		}
	}
	if n := len(word); n > 3 && word[n-1] == word[n-2] && word[n-1] >= 'a' && word[n-1] <= 'z' {
		return word[:n-1]
	}
	return word
}

// Keys returns the stems of the words that carry a text's meaning, once each.
// A text of nothing but small words keeps them.
func Keys(text string) Words {
	all := Split(text)
	kept := slices.DeleteFunc(slices.Clone(all), func(w string) bool { return Small.Is(Words{w}) })
	if len(kept) == 0 {
		kept = all
	}
	var keys Words
	seen := map[string]bool{}
	for _, w := range kept {
		if stem := Stem(w); !seen[stem] {
			keys, seen[stem] = append(keys, stem), true
		}
	}
	return keys
}

// Has reports whether word is one of w.
func (w Words) Has(word string) bool { return slices.Contains(w, word) }

// Like reports whether w holds a stem, or one that means the same.
func (w Words) Like(stem string) bool {
	return w.Has(stem) || slices.ContainsFunc(synonyms()[stem], w.Has)
}

// Meets reports whether w and other have a word, or its like, in common.
func (w Words) Meets(other Words) bool { return slices.ContainsFunc(other, w.Like) }

// Without returns the words of w that have no like in other.
func (w Words) Without(other Words) Words { return slices.DeleteFunc(slices.Clone(w), other.Like) }

// Index returns where a phrase first stands in w, or -1.
func (w Words) Index(phrase Words) int {
	for i := 0; len(phrase) > 0 && i+len(phrase) <= len(w); i++ {
		if slices.Equal(w[i:i+len(phrase)], phrase) {
			return i
		}
	}
	return -1
}

func (w Words) String() string { return strings.Join(w, " ") }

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
