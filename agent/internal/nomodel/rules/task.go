package rules

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"errand/agent/internal/nomodel/words"
	"errand/internal/texts"
)

// A task is what a person's instruction asks for and forbids.
type task struct {
	raw       string
	text      words.Text
	asked     []verb
	forbidden []verb
	// spared are the things that it says to leave alone: "but keep the account".
	spared []words.Text
	// changes are its clauses that change something without naming an effect: "set my email to".
	changes []words.Text
	// names pick out one thing among its like: numbers, or else quoted and capitalised words.
	names []string
}

var taskPatterns = sync.OnceValue(func() (p struct{ address, email, quoted, pressed *regexp.Regexp }) {
	p.address = regexp.MustCompile(`\bhttps?://\S*[^\s.,;]`)
	p.email = regexp.MustCompile(`[\w.+-]+@[\w-]+(?:\.[\w-]+)+`)
	p.quoted = regexp.MustCompile(`"[^"]*"|“[^”]*”|„[^“”]*[“”]|«[^»]*»|「[^」]*」|\B'[^']*'\B|‘[^’]*’`)
	p.pressed = regexp.MustCompile(`(?i)\b(?:click|press|tap|hit|choose|select|use)(?: on)?(?: the)? $`)
	return p
})

// Effects lists the irreversible effects that a task asks for, in its order.
func (WordLists) Effects(text string) []string {
	var effects []string
	for _, v := range readTask(text).asked {
		if !slices.Contains(effects, string(v.Class)) {
			effects = append(effects, string(v.Class))
		}
	}
	return effects
}

func readTask(raw string) task {
	raw = taskPatterns().address.ReplaceAllString(raw, "")
	t := task{raw: raw, text: words.Read(raw)}
	instruction, quoted := unquote(raw)
	t.names = namesIn(instruction, quoted)
	for _, sentence := range words.Read(taskPatterns().email.ReplaceAllString(instruction, "someone")).Sentences() {
		t.readSentence(sentence)
	}
	t.names = slices.DeleteFunc(t.names, func(name string) bool {
		return slices.ContainsFunc(t.spared, func(clause words.Text) bool { return clause.Mentions(name) }) ||
			slices.ContainsFunc(t.forbidden, func(v verb) bool { return v.clause.Mentions(name) })
	})
	return t
}

// unquote takes out what is quoted, which is text to type or to look for,
// unless it is the name of a control to press.
func unquote(raw string) (instruction, quoted string) {
	end := 0
	for _, at := range taskPatterns().quoted.FindAllStringIndex(raw, -1) {
		instruction += raw[end:at[0]]
		if taskPatterns().pressed.MatchString(raw[max(at[0]-20, 0):at[0]]) {
			instruction += raw[at[0]:at[1]]
		} else {
			instruction += " this "
			quoted += raw[at[0]:at[1]] + " "
		}
		end = at[1]
	}
	return instruction + raw[end:], quoted
}

func namesIn(instruction, quoted string) []string {
	for _, sum := range amountsIn(instruction) {
		instruction = strings.Replace(instruction, sum.Text, "", 1)
	}
	numbers := slices.DeleteFunc(words.Read(instruction, quoted).Besides(), func(word string) bool { return !texts.Numeric(word) || len(word) < 2 })
	if len(numbers) > 0 {
		return numbers
	}
	for i, word := range strings.Fields(instruction) {
		if i > 0 && unicode.IsUpper([]rune(word)[0]) {
			quoted += word + " "
		}
	}
	return content(words.Read(quoted))
}

func (t *task) readSentence(sentence words.Text) {
	// A negation or a question governs a list of bare verbs: "do not delete, cancel or pay".
	negating, wondering := false, false
	for _, clause := range sentence.Clauses() {
		clause, said := beforeAside(clause)
		verbs := slices.DeleteFunc(mentioned(clause), func(v verb) bool { return v.isCheck() || v.costsNothing() })
		denies := clause.Has(words.Not, words.Without)
		for _, v := range verbs {
			switch {
			case negating || v.negated() || v.Follows() && clause.Has(words.Without):
				t.forbidden = append(t.forbidden, v)
			case v.Kind != words.Said && !v.lookedAt() && !wondering:
				if v.Class == words.Send && len(amountsIn(t.raw)) > 0 && !clause.Has(words.Thing) {
					v.Class = words.Pay
				}
				t.asked = append(t.asked, v)
			}
		}
		switch {
		case len(verbs) == 0 && (clause.Starts(words.Not, words.Without) || negating):
			t.spared = append(t.spared, clause)
		case !denies && !wondering && toneOf(clause) == words.Save:
			t.changes = append(t.changes, clause)
		}
		bare := len(verbs) > 0 && !clause.Has(words.Thing) && len(clause.Besides(append(verbClasses(), words.Not, words.Without, words.About, words.Filler)...)) == 0
		negating = bare && (negating || denies)
		wondering = wondering || len(verbs) > 0 && verbs[0].governedBy(words.About)
		if said {
			return
		}
	}
}

// beforeAside cuts "reply saying please cancel" after "reply". What is said
// runs to the end of the sentence, whatever commas it holds.
func beforeAside(clause words.Text) (rest words.Text, said bool) {
	for _, m := range clause.Find(words.Aside) {
		if m.Start > 0 && len(mentioned(clause.Before(m))) > 0 || m.Kind == "speech" {
			return clause.Before(m), m.Kind == "speech" && len(mentioned(clause.Before(m))) > 0
		}
	}
	return clause, false
}

// isCheck tells "confirm the page says so" from "confirm the order" and "confirm".
func (v verb) isCheck() bool {
	after := v.clause.After(v.Match)
	isConfirm := v.Class == words.Submit && v.clause.Slice(v.Start, v.End).Has(words.Check)
	return isConfirm && len(after.Besides(words.Filler)) > 0
}
