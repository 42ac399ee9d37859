package words

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
)

//go:embed lists.txt
var listsFile string

// A List names a section of lists.txt, which says what each is for.
type List string

// The lists.
const (
	Small        List = "small"
	Roles        List = "roles"
	Fillers      List = "fillers"
	Changes      List = "changes"
	Keyboard     List = "keyboard"
	Relative     List = "relative"
	Positions    List = "positions"
	Things       List = "things"
	Editors      List = "editors"
	Looks        List = "looks"
	Days         List = "days"
	Computed     List = "computed"
	Private      List = "private"
	Negations    List = "negations"
	Modals       List = "modals"
	Conditions   List = "conditions"
	Reservations List = "reservations"
	Sequels      List = "sequels"
	Endings      List = "endings"
	Errors       List = "errors"
	Subjects     List = "subjects"
	Pronouns     List = "pronouns"
	Auxiliaries  List = "auxiliaries"
	Adverbs      List = "adverbs"
	Participles  List = "participles"
	Losses       List = "losses"
	Courtesies   List = "courtesies"
	Busy         List = "busy"
	Loading      List = "loading"
	Successes    List = "successes"
	Confirms     List = "confirms"
	Declines     List = "declines"
	Closers      List = "closers"
	Openers      List = "openers"
	Pickers      List = "pickers"
	Searches     List = "searches"
	Nexts        List = "nexts"
	SignIns      List = "sign-ins"
	SignOuts     List = "sign-outs"
	Codes        List = "codes"
	BotChecks    List = "bot-checks"
	Cookies      List = "cookies"
	Refusals     List = "cookie-refusals"
	Consents     List = "cookie-consents"
)

// lists holds each list's phrases by their first word.
var lists = sync.OnceValue(func() map[List]map[string][]Words {
	all := map[List]map[string][]Words{}
	for name, lines := range sections() {
		all[name] = map[string][]Words{}
		for phrase := range strings.SplitSeq(strings.Join(lines, ","), ",") {
			if w := Split(phrase); len(w) > 0 {
				all[name][w[0]] = append(all[name][w[0]], w)
			}
		}
	}
	return all
})

var synonyms = sync.OnceValue(func() map[string]Words {
	likes := map[string]Words{}
	for _, line := range sections()["synonyms"] {
		group := Split(line)
		for i, w := range group {
			group[i] = Stem(w)
		}
		for _, stem := range group {
			likes[stem] = append(likes[stem], group...)
		}
	}
	return likes
})

var outcomes = sync.OnceValue(func() map[string]Words {
	all := map[string]Words{}
	for _, line := range sections()["outcomes"] {
		verbs, done, _ := strings.Cut(line, ":")
		for _, verb := range Keys(verbs) {
			all[verb] = Keys(done)
		}
	}
	return all
})

// Outcomes returns the stems of verbs, and those of the other words in which a page says that they are done.
func Outcomes(verbs Words) Words {
	all := slices.Clone(verbs)
	for _, verb := range verbs {
		all = append(all, outcomes()[verb]...)
	}
	return all
}

func sections() map[List][]string {
	all := map[List][]string{}
	var name List
	for line := range strings.Lines(listsFile) {
		switch line = strings.TrimSpace(line); {
		case line == "" || line[0] == '#':
		case line[0] == '[':
			name = List(strings.Trim(line, "[]"))
		default:
			all[name] = append(all[name], line)
		}
	}
	return all
}

// Prefix returns the length of the list's longest phrase that w begins with, or zero.
func (l List) Prefix(w Words) int {
	longest := 0
	if len(w) > 0 {
		for _, phrase := range lists()[l][w[0]] {
			if len(phrase) <= len(w) && slices.Equal(w[:len(phrase)], phrase) {
				longest = max(longest, len(phrase))
			}
		}
	}
	return longest
}

// In reports whether one of the list's phrases stands in w.
func (l List) In(w Words) bool {
	for i := range w {
		if l.Prefix(w[i:]) > 0 {
			return true
		}
	}
	return false
}

// Is reports whether w is one of the list's phrases.
func (l List) Is(w Words) bool { return len(w) > 0 && l.Prefix(w) == len(w) }
