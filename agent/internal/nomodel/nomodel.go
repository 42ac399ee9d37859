// Package nomodel is what errand has in place of a model: rules that match
// English. The loop knows them only as the interfaces of packages choice, verify and wording.
package nomodel

import (
	"errand/agent/internal/nomodel/obstacle"
	"errand/agent/internal/nomodel/rules"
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
		HandlesCookies: words.Cookies.In(said),
		NamesSecret:    said.Has("secret"), HandlesCode: said.Has("code"),
		HandlesLogin: said.Has("password") || t.Mentions("sign out") || t.Mentions("log out"),
		Complains:    func(line string) bool { return words.Errors.In(words.Split(line).Without(said)) },
	}
}

// Pages says what the English words on a page mean.
var Pages wording.Pages = pages{}

type pages struct{}

func (pages) Wall(p protocol.Observation) protocol.Need                 { return obstacle.Wall(p) }
func (pages) Suspect(p protocol.Observation) protocol.Need              { return obstacle.Suspect(p) }
func (pages) CodeField(p protocol.Observation) (protocol.Control, bool) { return obstacle.CodeField(p) }
func (pages) IsBotCheck(c protocol.Control) bool                        { return words.BotChecks.In(words.Split(c.Name)) }
func (pages) Related(a, b string) bool                                  { return words.Keys(a).Meets(words.Keys(b)) }

func (pages) SaysBusy(line string) bool { return obstacle.SaysBusy(line, false) }

func (pages) SignsIn(c protocol.Control) bool { return words.SignIns.In(words.Split(c.Name)) }

func (pages) SignsInOrOut(c protocol.Control) bool {
	name := words.Split(c.Name)
	return words.SignIns.In(name) || words.SignOuts.In(name)
}

func (pages) BannerAnswer(p protocol.Observation) (protocol.Control, bool) {
	if answer := obstacle.Banner(p); answer != nil {
		return *answer, true
	}
	return protocol.Control{}, false
}

func (pages) PutsAway(p protocol.Observation, c protocol.Control, harmless bool) bool {
	closesCover := p.Omitted.Covered > 0 && obstacle.Closes(c)
	return obstacle.AnswersBanner(p, c) || harmless && closesCover
}

func (pages) IsPrivate(c protocol.Control) bool {
	return c.Is(protocol.StatePassword) || words.Private.In(words.Split(c.Name))
}

func (p pages) IsMisnamed(c protocol.Control) bool {
	return c.Name != "" && len(words.Keys(c.Text).String()) > 2 && !p.Related(c.Name, c.Text)
}

func (pages) Paging(p protocol.Observation, spans []string) wording.Paging {
	return scrape.Paging(p, spans)
}

// Admits returns the effects of an irreversible action, unless it is grave or the task stands against it.
var Admits = rules.WordLists{}.Admits

// IsAddressWord reports whether a word is one that any address may have.
var IsAddressWord = rules.IsAddressWord
