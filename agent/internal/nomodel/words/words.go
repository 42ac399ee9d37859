// Package words compares the wording of tasks and pages. It splits text into
// words, cuts them to stems, and finds listed phrases in them: those of a [List]
// for the chooser and the proof, and those of a [Class] for the judge.
package words

import (
	"slices"
	"strings"

	"errand/internal/texts"
)

// Words are the words of a text, in lower case and in order.
type Words []string

// Split returns the words of a text, as [texts.Split] cuts them.
func Split(text string) Words { return texts.Split(text) }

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
func (w Words) Index(phrase Words) int { return texts.Index(w, phrase) }

func (w Words) String() string { return strings.Join(w, " ") }

// Numeric reports whether a word has a digit in it.
func Numeric(word string) bool { return texts.Numeric(word) }
