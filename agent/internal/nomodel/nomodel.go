// Package nomodel is what errand has in place of a model: rules that match
// English. The loop knows them only as the interfaces of packages choice, verify and wording.
package nomodel

import (
	"errand/agent/internal/nomodel/obstacle"
	"errand/agent/internal/nomodel/scrape"
	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/nomodel/words"
	"errand/agent/internal/wording"
	"errand/protocol"
)

// Implications returns what the words of a task imply.
func Implications(t task.Task) wording.Task {
	said := words.Split(t.Text)
	return wording.Task{
		Text: t.Text, Private: t.Private(), Asks: t.Has(task.Ask), Computed: words.Computed.In(said),
		ByComparison: words.Relative.In(said), ByPosition: words.Positions.In(said), ByDay: words.Days.In(said), ByLooks: words.Looks.In(said),
		Drags:       Pages{}.Related(t.Text, "drag drop move reorder sort slide"),
		NamesSecret: said.Has("secret"), HandlesCode: said.Has("code"),
		HandlesLogin: said.Has("password") || t.Mentions("sign out") || t.Mentions("log out"),
	}
}

// Pages implements wording.Pages.
type Pages struct{}

func (Pages) Wall(p protocol.Observation) protocol.Need          { return obstacle.Wall(p) }
func (Pages) Suspect(p protocol.Observation) protocol.Need       { return obstacle.Suspect(p) }
func (Pages) CodeField(p protocol.Observation) *protocol.Control { return obstacle.CodeField(p) }
func (Pages) HasCookieBanner(p protocol.Observation) bool        { return obstacle.Banner(p) != nil }
func (Pages) IsBotCheck(c protocol.Control) bool                 { return words.BotChecks.In(words.Split(c.Name)) }
func (Pages) Related(a, b string) bool                           { return words.Keys(a).Meets(words.Keys(b)) }

func (Pages) PutsAway(p protocol.Observation, c protocol.Control, harmless bool) bool {
	closesCover := p.Omitted.Covered > 0 && words.Closers.Is(words.Split(c.Name))
	return obstacle.AnswersBanner(p, c) || harmless && closesCover
}

func (Pages) IsPrivate(c protocol.Control) bool {
	return c.Is(protocol.StatePassword) || words.Private.In(words.Split(c.Name))
}

func (p Pages) IsMisnamed(c protocol.Control) bool {
	return c.Name != "" && len(words.Keys(c.Text).String()) > 2 && !p.Related(c.Name, c.Text)
}

func (Pages) Paging(p protocol.Observation, spans []string) wording.Paging {
	return scrape.Paging(p, spans)
}
