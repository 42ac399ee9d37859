package words

import (
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"errand/internal/texts"
)

//go:embed lists/*.txt
var classFiles embed.FS

const gap = "..."

// A phrase is one entry of a list, with its alternatives spelled out.
type phrase struct {
	class    Class
	kind     string
	language string
	verbLast bool
	// parts are tokens, tokens with a * at an end, and gaps.
	parts []string
}

// phrases returns all lists, by their first token. Those that start with a
// wildcard are under "*", and those whose first token ends in one under its
// first letter and a "*".
var phrases = sync.OnceValue(func() map[string][]phrase {
	index := map[string][]phrase{}
	names, _ := fs.Glob(classFiles, "lists/*.txt") // embedded: neither call can fail
	for _, name := range names {
		data, _ := classFiles.ReadFile(name)
		for _, p := range parseList(string(data)) {
			p.language = strings.TrimSuffix(path.Base(name), ".txt")
			key := p.parts[0]
			if strings.HasPrefix(key, "*") {
				key = "*"
			} else if strings.HasSuffix(key, "*") {
				key = string(texts.First(key)) + "*"
			}
			index[key] = append(index[key], p)
		}
	}
	return index
})

func parseList(list string) []phrase {
	var all []phrase
	var section phrase
	for line := range strings.Lines(list) {
		line, _, _ = strings.Cut(line, "#")
		switch line = strings.TrimSpace(line); {
		case line == "!verb-last":
			section.verbLast = true
		case strings.HasPrefix(line, "["):
			class, kind, _ := strings.Cut(strings.Trim(line, "[]"), " ")
			section.class, section.kind = Class(class), kind
		default:
			for entry := range strings.SplitSeq(line, ",") {
				for _, section.parts = range spellOut(strings.Fields(entry)) {
					if len(section.parts) > 0 {
						all = append(all, section)
					}
				}
			}
		}
	}
	return all
}

// spellOut returns the parts of every phrase that an entry's fields stand for.
func spellOut(fields []string) [][]string {
	if len(fields) == 0 {
		return [][]string{nil}
	}
	var all [][]string
	tails := spellOut(fields[1:])
	for choice := range strings.SplitSeq(fields[0], "|") {
		head := tokenize(choice)
		if choice == gap {
			head = []string{gap}
		}
		if strings.HasPrefix(choice, "*") {
			head[0] = "*" + head[0]
		}
		if strings.HasSuffix(choice, "*") {
			head[len(head)-1] += "*"
		}
		for _, tail := range tails {
			all = append(all, slices.Concat(head, tail))
		}
	}
	return all
}

// match returns every phrase that occurs in the tokens, by where it starts.
func match(tokens []string) []Match {
	var found []Match
	index := phrases()
	for i, token := range tokens {
		for _, key := range []string{token, string(texts.First(token)) + "*", "*"} {
			for _, p := range index[key] {
				if n := length(p.parts, tokens[i:]); n > 0 {
					found = append(found, Match{
						Class: p.class, Kind: p.kind, Start: i, End: i + n,
						Language: p.language, VerbLast: p.verbLast, Unspaced: texts.IsUnspaced(token),
					})
				}
			}
		}
	}
	return found
}

// length returns how many of the tokens the parts match, or -1.
func length(parts, tokens []string) int {
	switch {
	case len(parts) == 0:
		return 0
	case len(tokens) == 0:
		return -1
	case parts[0] == gap:
		for skip, room := 0, 6; room >= 0 && skip < len(tokens) && !isBreak(tokens[skip]); skip++ {
			if n := length(parts[1:], tokens[skip:]); n >= 0 {
				return skip + n
			}
			if room--; !texts.IsUnspaced(tokens[skip]) {
				room--
			}
		}
	case fits(parts[0], tokens[0]):
		if n := length(parts[1:], tokens[1:]); n >= 0 {
			return n + 1
		}
	}
	return -1
}

func fits(part, token string) bool {
	core, starts := strings.CutSuffix(part, "*")
	core, ends := strings.CutPrefix(core, "*")
	switch {
	case starts && ends:
		return strings.Contains(token, core)
	case starts:
		return strings.HasPrefix(token, core)
	case ends:
		return strings.HasSuffix(token, core)
	}
	return part == token
}
