package task

import (
	"slices"
	"strings"

	"errand/internal/texts"
)

// A token is a word of the task, or a whole quotation.
type token struct {
	text string
	// raw is the token as written, with its quotes and the punctuation after it.
	raw    string
	quoted bool
	// stop is the punctuation that follows.
	stop string
}

func (t token) is(options ...string) bool {
	return !t.quoted && slices.Contains(options, strings.ToLower(t.text))
}

type phrase []token

// String returns the phrase as written, less the last punctuation. A lone quotation loses its quotes.
func (p phrase) String() string {
	if len(p) == 1 {
		return p[0].text
	}
	var b strings.Builder
	for i, t := range p {
		if i < len(p)-1 {
			b.WriteString(t.raw + " ")
		} else {
			b.WriteString(strings.TrimSuffix(t.raw, t.stop))
		}
	}
	return b.String()
}

func (p phrase) index(options ...string) int {
	return slices.IndexFunc(p, func(t token) bool { return t.is(options...) })
}

var tokenPattern = texts.Pattern(`(?:"([^"]*)"|“([^”]*)”|‘([^’]*)’|'([^']*)'|(\S+?))([,;:.!?]*)(?:[^\S\n]*(\n)\s*|\s+|$)`)

func tokenize(text string) phrase {
	var tokens phrase
	for _, m := range tokenPattern().FindAllStringSubmatch(text, -1) {
		t := token{text: m[1] + m[2] + m[3] + m[4] + m[5], raw: strings.TrimSpace(m[0]), quoted: m[5] == "", stop: m[6]}
		if m[7] != "" && t.stop == "" {
			t.stop, t.raw = ";", t.raw+";"
		}
		tokens = append(tokens, t)
	}
	return tokens
}

// split cuts a task at "then" and ";", and wherever "and", a comma or a full stop is followed by a verb.
func split(tokens phrase) []phrase {
	var parts []phrase
	for tokens = unpadded(tokens); len(tokens) > 0; {
		end := 1
		for end < len(tokens) && !begins(tokens[end-1], tokens[end:]) {
			end++
		}
		parts, tokens = append(parts, tokens[:end]), unpadded(tokens[end:])
	}
	return parts
}

func begins(previous token, rest phrase) bool {
	if rest[0].is("then") || rest[0].is("and") && len(rest) > 1 && rest[1].is("then") || previous.stop == ";" {
		return true
	}
	if !rest[0].is("and") && !strings.ContainsAny(previous.stop, ",.!?") {
		return false
	}
	_, n := verb(unpadded(rest))
	return n > 0
}
