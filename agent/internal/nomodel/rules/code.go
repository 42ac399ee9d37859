package rules

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"errand/agent/internal/nomodel/words"
	"errand/internal/seq"
	"errand/internal/texts"
)

//go:embed code.txt
var codeWords string

// stemsOf holds the stems of each section of code.txt.
var stemsOf = sync.OnceValue(func() map[string][]string {
	sections, name := map[string][]string{}, ""
	for line := range strings.Lines(codeWords) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "[") {
			name = strings.Trim(line, "[]")
		} else if !strings.HasPrefix(line, "#") {
			sections[name] = append(sections[name], seq.Map(strings.Fields(line), func(word string) string { return strings.Join(stems(word), " ") })...)
		}
	}
	return sections
})

// stems returns the words in a name such as "deleteBoards", each in the singular. A stemmer would take "set" for "settings".
func stems(name string) []string {
	return seq.Map(texts.Split(texts.Spaced(name)), func(word string) string {
		return strings.TrimSuffix(plural().ReplaceAllString(word, "$1"), "s")
	})
}

var plural = texts.Pattern(`(sh|ch|x)es$`)

// among reports whether any of the names has a word of a section.
func among(section string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		own := stems(name)
		return slices.ContainsFunc(append(own, strings.Join(own, " "), strings.Join(own, "")), func(stem string) bool { return slices.Contains(stemsOf()[section], stem) })
	})
}

// within is among for names that are written without breaks, as "myfavorites" is. A short word stands in too many by chance.
func within(section string, names ...string) bool {
	const shortest = 6
	return among(section, names...) || slices.ContainsFunc(stems(strings.Join(names, " ")), func(own string) bool {
		return slices.ContainsFunc(stemsOf()[section], func(word string) bool {
			return len(word) >= shortest && (strings.HasSuffix(own, word) || strings.HasPrefix(own, word))
		})
	})
}

// is reports whether a whole name is one of a section's.
func is(section, name string) bool {
	return slices.Contains(stemsOf()[section], strings.Join(stems(name), " "))
}

// A named is an effect that a name in a program stands for, as plainly as kind says.
type named struct {
	class words.Class
	kind  string
}

func effectOf(name string) named {
	text := words.ReadCode(name)
	if v, ok := gravest(commanded(text)); ok && (v.Class != words.Submit || text.Size() == 1) {
		return named{v.Class, v.Kind}
	}
	for _, class := range []words.Class{words.Pay, words.Operate} {
		if among(string(class), name) {
			return named{class, words.Likely}
		}
	}
	if found := text.Find(words.Sensitive); len(found) > 0 && !among("signs in", name) {
		return named{words.Class(found[0].Kind), words.Likely}
	}
	return named{}
}
