package words

import (
	"slices"
	"strings"

	"errand/internal/texts"
)

// maxText is how much of a text is read, in bytes. It is more than a task can hold.
const maxText = 64 << 10

// A Text is a run of tokens and the phrases that occur in it.
type Text struct {
	tokens  []string
	matches []Match
}

// A Match is a phrase at tokens Start up to End of a text.
type Match struct {
	Class      Class
	Kind       string
	Start, End int
	// Language names the list that the phrase is in.
	Language string
	// VerbLast says that the phrase's language puts a verb after its object.
	VerbLast bool
	// Unspaced says that it is Chinese or Japanese.
	Unspaced bool
}

// Follows reports whether the language puts its particles and verbs after
// their noun, always, as Japanese does.
func (m Match) Follows() bool { return m.VerbLast && m.Unspaced }

// Read reads texts as consecutive sentences.
func Read(parts ...string) Text {
	text := strings.TrimSpace(strings.Join(parts, "\n"))
	tokens := tokenize(text[:min(len(text), maxText)])
	return Text{tokens, match(tokens)}
}

// ReadCode reads identifiers, such as "btn-deleteAccount".
func ReadCode(code ...string) Text { return Read(texts.Spaced(strings.Join(code, "\n"))) }

// Len is the number of tokens.
func (t Text) Len() int { return len(t.tokens) }

// Size is about the number of words, in any script.
func (t Text) Size() int {
	halves := 0
	for _, token := range t.tokens {
		if texts.IsUnspaced(token) {
			halves++
		} else if texts.IsWord(token) {
			halves += 2
		}
	}
	return (halves + 1) / 2
}

// Has reports whether a phrase of any of the classes occurs.
func (t Text) Has(classes ...Class) bool {
	return slices.ContainsFunc(t.matches, func(m Match) bool { return slices.Contains(classes, m.Class) })
}

// Find returns the phrases of the classes that occur, in order. Of those that
// overlap it keeps the first, then the longest, then the class named first.
func (t Text) Find(classes ...Class) []Match {
	var found []Match
	for _, m := range t.matches {
		rank := slices.Index(classes, m.Class)
		if rank < 0 {
			continue
		}
		if len(found) == 0 || found[len(found)-1].End <= m.Start {
			found = append(found, m)
			continue
		}
		last := &found[len(found)-1]
		if m.Start == last.Start && (m.End > last.End || m.End == last.End && rank < slices.Index(classes, last.Class)) {
			*last = m
		}
	}
	return found
}

// Slice returns tokens start up to end, with the phrases that lie within them.
func (t Text) Slice(start, end int) Text {
	part := Text{tokens: t.tokens[start:end]}
	first, _ := slices.BinarySearchFunc(t.matches, start, func(m Match, start int) int { return m.Start - start })
	for _, m := range t.matches[first:] {
		if m.Start >= end {
			break
		}
		if m.End <= end {
			m.Start, m.End = m.Start-start, m.End-start
			part.matches = append(part.matches, m)
		}
	}
	return part
}

// Before returns the text before a match.
func (t Text) Before(m Match) Text { return t.Slice(0, m.Start) }

// After returns the text after a match.
func (t Text) After(m Match) Text { return t.Slice(m.End, t.Len()) }

// Starts reports whether the text starts with a phrase of any of the classes.
func (t Text) Starts(classes ...Class) bool {
	return slices.ContainsFunc(t.matches, func(m Match) bool { return m.Start == 0 && slices.Contains(classes, m.Class) })
}

// Ends reports whether the text ends with a phrase of any of the classes.
func (t Text) Ends(classes ...Class) bool {
	return slices.ContainsFunc(t.matches, func(m Match) bool { return m.End == t.Len() && slices.Contains(classes, m.Class) })
}

// Asks reports whether the text ends with a question mark.
func (t Text) Asks() bool { return t.Len() > 0 && t.tokens[t.Len()-1] == question }

// Sentences splits the text. Each sentence keeps its closing mark.
func (t Text) Sentences() []Text {
	var sentences []Text
	start := 0
	for i, token := range t.tokens {
		if token == period || token == question || i == t.Len()-1 {
			if s := t.Slice(start, i+1); !isBreak(s.tokens[0]) || s.Len() > 1 {
				sentences = append(sentences, s)
			}
			start = i + 1
		}
	}
	return sentences
}

// Clauses splits the text at punctuation and at words like "and", which it
// drops, and before words like "without", which it keeps.
func (t Text) Clauses() []Text {
	resume := map[int]int{}
	for _, m := range t.Find(Without, And, Not, Browse) {
		if m.Class == And {
			resume[m.Start] = m.End
		} else if m.Class == Without && !m.Follows() {
			resume[m.Start] = m.Start
		}
	}
	var clauses []Text
	for start, i := 0, 0; i <= t.Len(); i++ {
		next, cut := resume[i]
		if i == t.Len() || isBreak(t.tokens[i]) {
			next, cut = i+1, true
		}
		if cut && i > start {
			clauses = append(clauses, t.Slice(start, i))
		}
		if cut {
			start = next
		}
	}
	return clauses
}

// Besides returns the words that no phrase of the classes covers. A run of
// Chinese or Japanese characters counts as one word.
func (t Text) Besides(classes ...Class) []string {
	covered := make([]bool, t.Len())
	for _, m := range t.matches {
		for i := m.Start; i < m.End && slices.Contains(classes, m.Class); i++ {
			covered[i] = true
		}
	}
	var rest []string
	for i, token := range t.tokens {
		switch {
		case covered[i] || !texts.IsWord(token):
		case i > 0 && !covered[i-1] && texts.IsUnspaced(token) && texts.IsUnspaced(t.tokens[i-1]):
			rest[len(rest)-1] += token
		default:
			rest = append(rest, token)
		}
	}
	return rest
}

// Mentions reports whether any of the words, as Besides gives them, occurs in
// the text in some inflection. A word with a digit must occur as it is.
func (t Text) Mentions(words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		if texts.IsUnspaced(word) {
			return strings.Contains(strings.Join(t.tokens, ""), word)
		}
		return slices.ContainsFunc(t.tokens, func(token string) bool { return beginning(token) == beginning(word) })
	})
}

// beginning is what the forms of a word share. A stemmer would need to know the page's language.
func beginning(word string) string {
	if strings.ContainsAny(word, "0123456789") {
		return word
	}
	runes := []rune(strings.TrimSuffix(word, "s"))
	return string(runes[:min(len(runes), 5)])
}

// String returns the folded text.
func (t Text) String() string { return strings.Join(t.tokens, " ") }
