package builtin

import (
	"slices"
	"strings"
	"unicode"

	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/nomodel/words"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// What a word of the task is worth, by where a control has it, and what a word
// of the control's name costs when the task lacks it.
const (
	inName    = 1.0
	asSynonym = 0.8
	inContext = 0.6
	onPage    = 0.2
	extraWord = 0.15
	nudge     = 0.1
	tie       = 0.01
)

// A want describes the control that a clause names.
type want struct {
	phrase string
	kinds  []protocol.Kind
	// verb must be in the name, as "cancel" for "cancel the subscription".
	verb words.Words
	// opens lets "View" or "Open" stand for the thing in its row.
	opens bool
}

func wanted(c task.Clause, phrase string, kinds ...protocol.Kind) want {
	w := want{phrase: phrase, kinds: kinds, opens: c.Kind == task.Open}
	if keys := words.Keys(phrase); c.Kind == task.Do && phrase == c.Target && len(keys) > 0 {
		w.verb = keys[:1]
	}
	return w
}

// shortcut matches the keys that a menu shows after an item's name.
var shortcut = texts.Pattern(`\s+(?:(?:Ctrl|Alt|Shift|Cmd)\s?\+.*|[⌘⌥⇧⌃].*|Del|F\d\d?)$`)

var ordinals = [...]string{"first", "second", "third", "fourth", "fifth", "last"}

// match returns the controls that fit best: none, one, or several that the words cannot tell apart.
func (t turn) match(w want) []protocol.Control {
	if best := t.best(w); len(best) > 0 {
		return best
	}
	all := strings.Fields(w.phrase)
	for i, word := range all {
		if n := slices.Index(ordinals[:], strings.ToLower(word)); n >= 0 {
			w.phrase = strings.Join(slices.Delete(all, i, i+1), " ")
			twins := t.best(w)
			// Counting is safe only with all of them at hand.
			if o := t.Page.Omitted; o.Above+o.Crowded > 0 || word == "last" && o.Below > 0 {
				return nil
			}
			if word == "last" {
				n = len(twins) - 1
			}
			if n >= 0 && n < len(twins) {
				return twins[n : n+1]
			}
			break
		}
	}
	return nil
}

func (t turn) best(w want) []protocol.Control {
	var best []protocol.Control
	top, page := 0.0, words.Keys(t.Page.Title+"\n"+t.Page.Text)
	for _, c := range slices.Concat(t.Page.Controls, t.Withheld) {
		if !slices.Contains(w.kinds, c.Kind) {
			continue
		}
		sameLink := func(other protocol.Control) bool {
			return c.Href != "" && c.Href == other.Href && !strings.HasSuffix(c.Href, "#")
		}
		switch s := max(w.score(c, c.Name, page), w.score(c, c.Text, page)); {
		case s > top+tie:
			best, top = []protocol.Control{c}, s
		case s > 0 && s > top-tie && !slices.ContainsFunc(best, sameLink):
			best = append(best, c)
		}
	}
	return best
}

// score says how well a control, under one of its names, fits. It is zero
// unless every word of the want is accounted for.
func (w want) score(c protocol.Control, label string, page words.Words) float64 {
	if c.Role == "menuitem" {
		label = shortcut().ReplaceAllString(label, "")
	}
	name, context, keys := words.Keys(label), words.Keys(c.Context), words.Keys(w.phrase)
	said, asked := words.Split(label), words.Split(w.phrase)
	if before, quoted, after := quotation(w.phrase); quoted != "" && quoted == label && onlyRoles(before+" "+after) {
		// It is named word for word, perhaps by a small word such as "In".
		if words.Keys(before + " " + after).Has(words.Stem(c.Role)) {
			return float64(len(keys)) + inName + nudge
		}
		return float64(len(keys)) + inName
	}
	if len(name) == 0 && label != "" && label == strings.Trim(w.phrase, `"“”`) {
		return inName // a symbol, such as "+"
	}
	// "View" and "Select" stand for the thing in their row.
	picker := c.Kind == toggle && c.Context != "" && words.Pickers.Is(said)
	opener := picker || w.opens && words.Openers.Is(said)
	lacksVerb := len(w.verb) > 0 && !name.Meets(w.verb)
	if !opener && !name.Meets(keys) || lacksVerb || contrary(said, asked) {
		return 0
	}
	extra := name.Without(keys)
	if opener {
		extra = nil
	}
	mayBeAboutPage := c.Context == "" || w.opens || len(w.verb) > 0 && !words.Numeric(c.Context)
	total := 0.0
	for _, key := range keys {
		switch {
		case name.Has(key):
			total += inName
		case name.Like(key):
			total += asSynonym
		case context.Like(key):
			total += inContext
		case listed(words.Roles, asked, key):
			if words.Stem(c.Role) == key {
				total += nudge
			}
		case len(extra) == 0 && listed(words.Things, asked, key) && (context.Meets(keys) || len(name) > 1):
			// "the Garden Weekly message" is the row that has the other words.
		case len(extra) == 0 && page.Like(key) && common(w.phrase, key) && mayBeAboutPage:
			total += onPage // a bare "Cancel" on a page about the subscription
		default:
			return 0
		}
	}
	if slices.Equal(said, asked) {
		total += nudge
	}
	if w.opens == (c.Role == "link" || c.Role == "tab") && (w.opens || len(w.verb) > 0) {
		total += nudge
	}
	if c.Is(protocol.StateDisabled) {
		total -= nudge / 2
	}
	return max(total-extraWord*float64(len(extra)), 2*tie)
}

// quotation cuts a phrase around the words that it has in quotes, if any.
func quotation(phrase string) (before, quoted, after string) {
	before, rest, _ := strings.Cut(strings.NewReplacer("“", `"`, "”", `"`).Replace(phrase), `"`)
	quoted, after, _ = strings.Cut(rest, `"`)
	return before, quoted, after
}

// onlyRoles reports whether a phrase says no more than a kind of control, as "the list" does.
func onlyRoles(phrase string) bool {
	return !slices.ContainsFunc(words.Split(phrase), func(w string) bool { return !words.Roles.Is(words.Words{w}) && !words.Small.Is(words.Words{w}) })
}

// contrary reports whether a name turns the wanted words round, as "Don't cancel" and "Sign out" can.
func contrary(name, wanted words.Words) bool {
	if words.Negations.In(name) && !words.Negations.In(wanted) || words.Declines.Prefix(name) > 0 && !wanted.Has(name[0]) {
		return true
	}
	swapped := func(a, b string) bool { return wanted.Has(a) && !wanted.Has(b) && name.Has(b) && !name.Has(a) }
	opposites := [][2]string{{"in", "out"}, {"in", "up"}, {"on", "off"}}
	return slices.ContainsFunc(opposites, func(pair [2]string) bool { return swapped(pair[0], pair[1]) || swapped(pair[1], pair[0]) })
}

// listed reports whether a key is the stem of a word that was asked for and is on a list.
func listed(l words.List, asked words.Words, key string) bool {
	return slices.ContainsFunc(asked, func(w string) bool { return words.Stem(w) == key && l.Is(words.Words{w}) })
}

// common reports whether a key is a plain noun in the phrase. A name, a number
// or a quotation picks out one thing, so the control itself must carry it.
func common(phrase, key string) bool {
	return !words.Numeric(key) && !strings.ContainsAny(phrase, `"“`) && slices.ContainsFunc(strings.Fields(phrase), func(w string) bool {
		return words.Keys(w).Has(key) && !strings.ContainsFunc(w, unicode.IsUpper)
	})
}

// option returns the one option of a list that a value names, or "".
func option(c protocol.Control, value string) string {
	if exact, found := seq.First(c.Options, func(o string) bool { return strings.EqualFold(strings.TrimSpace(o), value) }); found {
		return exact
	}
	keys := words.Keys(value)
	partial := seq.Filter(c.Options, func(o string) bool { return keys.Within(words.Keys(o)) })
	if len(keys) == 0 || len(partial) != 1 {
		return ""
	}
	return partial[0]
}
