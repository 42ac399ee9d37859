package prompt

import (
	"slices"
	"strings"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// opConfirm is a reply's yes to a question that the step before it may bring up. The plan turns it into a click or an accept, or leaves it out.
const opConfirm protocol.Op = "confirm"

// maxNewWords is the most words that a question may have, beyond those of the page before it, to be answered unread.
const maxNewWords = 30

// settleConfirm makes the next step, which is a confirm, fit what the page asks. It returns why the model must see the question, or "".
func (p *plan) settleConfirm(s choice.Situation) string {
	before := p.last.View
	var said []string
	switch {
	case s.Page.Dialog != nil:
		said = []string{s.Page.Dialog.Message}
	case before != nil:
		said = seq.Filter(s.View.Spans, func(span string) bool { return !before.Has(texts.Key(span)) })
	}
	asks := slices.ContainsFunc(said, func(line string) bool { return strings.ContainsAny(line, "?？؟") })
	switch {
	case s.Page.Dialog == nil && !asks && s.Page.Omitted.Covered <= p.last.Page.Omitted.Covered:
		p.steps = p.steps[1:]
	case before == nil || !isPlain(strings.Join(said, "\n"), before, s.Task.Text) || s.Page.Dialog != nil && s.Page.Dialog.Type != "confirm":
		return "the site's question must be read first"
	case s.Page.Dialog != nil:
		p.steps[0] = choice.Act(protocol.Action{Op: protocol.OpAccept})
	default:
		yes, err := named(broughtUp(s.Page.Controls, p.last.Page.Controls), nil, string(target(p.steps[0])), protocol.OpClick)
		if err != nil {
			return err.Error()
		}
		p.steps[0] = choice.Act(choice.On(protocol.OpClick, yes))
	}
	return ""
}

// isPlain reports whether a question is short, and has no number that is news, such as a fee or a count of other things that would go too.
func isPlain(question string, before *ledger.View, task string) bool {
	news := seq.Filter(texts.Split(question), func(word string) bool { return before.Count(word) == 0 && !texts.Mentions(task, word) })
	return len(news) <= maxNewWords && !slices.ContainsFunc(news, texts.Numeric)
}
