// Package words compares the wording of tasks and pages. It splits text into
// words, cuts them to stems, and finds listed phrases in them: those of a [List]
// for the chooser and the proof, and those of a [Class] for the judge.
package words

import (
	"slices"
	"strings"

	"github.com/kljensen/snowball/english"

	"errand/internal/texts"
)

// Words are the words of a text, in lower case and in order.
type Words []string

// Split returns the words of a text, as [texts.Split] cuts them.
func Split(text string) Words { return texts.Split(text) }

// Stem returns what the forms of an English word share, by the Snowball stemmer.
func Stem(word string) string {
	stem := english.Stem(word, true)
	switch {
	case stem == "ad" && strings.HasPrefix(word, "add"):
		return "add" // the stemmer undoubles "added" and "adding"
	case strings.HasSuffix(stem, "le"):
		return stem[:len(stem)-1] // Split writes "billed" with one l, which the stemmer takes for a form of "bile"
	}
	return stem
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

// Within reports whether every word of w has a like in other.
func (w Words) Within(other Words) bool { return len(w.Without(other)) == 0 }

// Index returns where a phrase first stands in w, or -1.
func (w Words) Index(phrase Words) int { return texts.Index(w, phrase) }

func (w Words) String() string { return strings.Join(w, " ") }

// Numeric reports whether a word has a digit in it.
func Numeric(word string) bool { return texts.Numeric(word) }
