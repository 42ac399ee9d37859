package agent

import (
	"errand/agent/internal/ledger"
	"errand/agent/internal/nomodel"
	"errand/agent/internal/nomodel/builtin"
	"errand/agent/internal/nomodel/proof"
	"errand/agent/internal/nomodel/scrape"
	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/wording"
)

// guessData finds data with no model.
var guessData = scrape.Guess

// readTask starts a run's ledger, and gives it the parts that match English. No other file may know them.
func (r *run) readTask() {
	parsed := task.Parse(r.config.Task)
	r.task, r.pages = nomodel.Implications(parsed), nomodel.Pages
	r.ledger = ledger.New(r.task, r.config.siteOf)
	rules := proof.New(parsed, r.ledger)
	r.verifier, r.chooser = rules, builtin.Chooser{Task: parsed, Proof: rules}
	r.policy.Ledger, r.policy.Unready = r.ledger, rules.Unready
	r.policy.Admits, r.policy.IsAddressWord = nomodel.Admits, nomodel.IsAddressWord
}

// wordsWithoutTask returns the parts that match English, for a recording, which has no task yet.
func wordsWithoutTask() (wording.Pages, wording.Task) {
	return nomodel.Pages, nomodel.Implications(task.Task{})
}

// MaskedTask returns the task as it may be shown: without the passwords and card numbers that it gives.
func (c Config) MaskedTask() string {
	return ledger.New(nomodel.Implications(task.Parse(c.Task)), c.siteOf).Mask(c.Task)
}
