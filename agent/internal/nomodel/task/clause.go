package task

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"errand/agent/internal/nomodel/words"
)

//go:embed verbs.txt
var verbsFile string

var verbs = sync.OnceValue(func() map[string]Kind {
	kinds := map[string]Kind{}
	for line := range strings.Lines(verbsFile) {
		if kind, list, ok := strings.Cut(line, ":"); ok && line[0] != '#' {
			for v := range strings.SplitSeq(list, ",") {
				kinds[strings.TrimSpace(v)] = Kind(kind)
			}
		}
	}
	return kinds
})

const longestVerb = 4

// lead returns how many tokens at the start of p form a phrase that known accepts.
func lead(p phrase, known func(string) bool) int {
	for n := min(longestVerb, len(p)); n > 0; n-- {
		if !p[0].quoted && known(strings.ToLower(p[:n].String())) {
			return n
		}
	}
	return 0
}

func listed(l words.List) func(string) bool {
	return func(s string) bool { return l.Is(words.Split(s)) }
}

func unpadded(p phrase) phrase {
	for n := lead(p, listed(words.Fillers)); n > 0 && n < len(p); n = lead(p, listed(words.Fillers)) {
		p = p[n:]
	}
	return p
}

// verb returns the kind of clause that p begins, and the length of its verb.
func verb(p phrase) (Kind, int) {
	if n := lead(p, func(s string) bool { return verbs()[s] != "" }); n > 0 {
		return verbs()[strings.ToLower(p[:n].String())], n
	}
	return Do, lead(p, listed(words.Changes))
}

// read turns one part of a task into its clause, or into several where one verb serves many fields.
func read(p phrase) []Clause {
	kind, n := verb(p)
	// A closing "on example.com" names the site, and no control.
	if last := len(p) - 1; kind == Do && last > n+1 && p[last-1].is("on", "at") && strings.ContainsAny(p[last].text, "./") {
		p = p[:last-1]
	}
	rest := p[n:]
	c := Clause{Kind: kind, Text: p.String(), Verb: strings.ToLower(p[:n].String()), Target: rest.String()}
	if edit, ok := editInPlace(c, rest); ok {
		return []Clause{edit}
	}
	says := rest.index("says", "say", "shows", "show", "reads", "displays", "contains", "mentions", "see")
	switch {
	case says >= 0 && says < len(rest)-1 && (kind == Expect || c.Verb == "confirm" || c.Verb == "check"):
		c.Kind, c.Target, c.Value, c.Literal = Expect, "", sought(rest[says+1:]), true
	case (c.Verb == "make sure" || c.Verb == "ensure") && rest.index("can", "can't", "cannot", "will", "won't", "to") >= 0:
		// It names a state to bring about, and no words of a page.
		c.Kind, c.Target = Do, c.Text
	case kind == Expect || (c.Verb == "confirm" || c.Verb == "check") && rest.index("is", "was", "are", "has", "appears") >= 0:
		if last := len(rest) - 1; last > 0 && rest[last].is("appears") {
			rest = rest[:last]
		}
		c.Kind, c.Target, c.Value = Expect, "", sought(rest)
		c.Literal = slices.ContainsFunc(rest, func(t token) bool { return t.quoted })
	case kind == Do && p[0].is("on", "in", "under") && len(p) > 1:
		c.Kind, c.Target = Place, p[1:].String()
	case kind == Do:
		c.Target = c.Text
	case kind == Fill:
		return fills(c, rest)
	case kind == Press:
		return []Clause{press(c, rest)}
	case kind == Select:
		c.Value, c.Target = around(rest, "from", "in", "as", "for", "under")
	case kind == Upload:
		c.Value, c.Target = around(rest, "to", "in", "into", "as")
	case kind == Drag:
		c.Target, c.Value = around(rest, "to", "onto", "into")
	case kind == Search:
		c.Target, c.Value = "", rest[rest.index("for")+1:].String()
	}
	if last := len(rest) - 1; (c.Verb == "turn" || c.Verb == "switch") && last > 0 && rest[last].is("on", "off") {
		c.Kind, c.Target = verbs()["turn "+strings.ToLower(rest[last].text)], rest[:last].String()
	}
	return []Clause{c}
}

// sought returns the words that an Expect clause looks for: its quotation, if it has one.
func sought(p phrase) string {
	if i := slices.IndexFunc(p, func(t token) bool { return t.quoted }); i >= 0 {
		return p[i].text
	}
	if len(p) > 1 && p[0].is("that") {
		p = p[1:]
	}
	return p.String()
}

// around cuts p at the first of the joints that is not its first word.
func around(p phrase, joints ...string) (before, after string) {
	if len(p) > 0 {
		if i := p[1:].index(joints...) + 1; i > 0 {
			return p[:i].String(), p[i+1:].String()
		}
	}
	return p.String(), ""
}

// fills reads "fill A with 1 and B with 2", "set A to 1" and "type 1 into A".
func fills(c Clause, p phrase) []Clause {
	joints, valueFirst := []string{"with", "to", "as"}, false
	if first, _, _ := strings.Cut(c.Verb, " "); first == "type" || first == "enter" || first == "input" {
		joints, valueFirst = []string{"into", "in", "as", "for"}, true
		if p.index("into") > 0 {
			joints = joints[:1]
		}
	}
	var clauses []Clause
	for len(p) > 0 {
		joint := p[1:].index(joints...) + 1 // a field may be called "To"
		end := len(p)
		for i := joint + 2; joint > 0 && i < len(p) && end == len(p); i++ {
			if (p[i].is("and") || p[i-1].stop == ",") && p[i+1:].index(strings.ToLower(p[joint].text)) >= 0 {
				end = i
			}
		}
		c.Target, c.Value = around(p[:end], joints...)
		if valueFirst && (joint > 0 || !p[0].is("my", "the", "your", "a")) {
			c.Target, c.Value = c.Value, c.Target
		}
		if end < len(p) || len(clauses) > 0 {
			c.Text = c.Verb + " " + p[:end].String()
		}
		clauses, p = append(clauses, c), unpadded(p[end:])
	}
	if len(clauses) == 0 || len(clauses) == 1 && c.Value == "" && c.Alters() {
		c.Kind, c.Target = Do, c.Text
		return []Clause{c}
	}
	return clauses
}

// press tells "press Enter" from "press Save".
func press(c Clause, p phrase) Clause {
	key, target := around(p, "in", "on")
	key = strings.TrimSuffix(strings.TrimPrefix(key, "the "), " key")
	if words.Keyboard.Is(words.Split(key)) || strings.Contains(key, "+") && len(key) > 3 && !strings.Contains(key, " ") {
		c.Value, c.Target = key, target
	} else {
		c.Kind = Click
	}
	return c
}
