package agent

import (
	"errand/agent/internal/ledger"
	"errand/agent/internal/teach"
	"errand/internal/hosted"
	"errand/protocol"
)

func init() { hosted.NewTeacher = newTeacher }

func newTeacher() hosted.Teacher {
	pages, task := wordsWithoutTask()
	return teach.Teacher{Words: pages, Complains: task.Complains, Summarize: summarizeTaught}
}

// summarizeTaught words a person's action as a run words its own.
func summarizeTaught(a protocol.Action, on, onto protocol.Control, dialog string) string {
	d := new(ledger.Decided)
	if on.Role != "" {
		on.Ref, onto.Ref = "on", "onto"
		a.Target.Ref, a.To.Ref, d.Page.Controls = on.Ref, onto.Ref, []protocol.Control{on, onto}
	}
	if dialog != "" {
		d.Page.Dialog = &protocol.Dialog{Message: dialog}
	}
	return summarize(d, a, func(text string) string { return text })
}
