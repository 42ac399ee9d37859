package replay

import (
	"path/filepath"
	"slices"
	"strings"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/agent/routine"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// saved returns the paths of the files that a move saved.
func saved(m *ledger.Move) []string {
	if m == nil {
		return nil
	}
	whole := seq.Filter(m.Receipt.Changes.Downloads, func(d protocol.Download) bool { return d.Path != "" && d.Error == "" })
	return seq.Map(whole, func(d protocol.Download) string { return d.Path })
}

// withDownloads returns an upload in which each file that the run had downloaded is named by the step that saved it.
func withDownloads(step routine.Step, moves course) routine.Step {
	step.Files = slices.DeleteFunc(slices.Clone(step.Files), func(path string) bool {
		for n, m := range moves {
			if slices.Contains(saved(m), path) {
				step.Downloads = append(step.Downloads, n)
				return true
			}
		}
		return false
	})
	if step.Downloads = slices.Compact(step.Downloads); len(step.Downloads) > 0 {
		step.Summary = ""
	}
	return step
}

// filesFor returns today's files for an upload: what its steps have downloaded, and the person's. A file that
// they give stands in for one of the same name, or for the routine's only one.
func (c *Chooser) filesFor(s choice.Situation, step routine.Step) (files []string, all bool) {
	var downloaded, wanted []string
	for _, m := range s.Ledger.Moves() {
		downloaded = append(downloaded, saved(m)...)
	}
	for _, other := range c.routine.Steps {
		wanted = append(wanted, other.Files...)
	}
	given := seq.Filter(s.Files, func(path string) bool { return !slices.Contains(downloaded, path) })
	for _, path := range step.Files {
		// The routine may come from a system whose paths have the other slash.
		name := path[strings.LastIndexAny(path, `/\`)+1:]
		switch namesakes := seq.Filter(given, func(file string) bool { return filepath.Base(file) == name }); {
		case slices.Contains(given, path):
			files = append(files, path)
		case len(namesakes) == 1:
			files = append(files, namesakes[0])
		case len(given) == 1 && len(wanted) == 1:
			files = given
		default:
			return nil, false
		}
	}
	for _, n := range step.Downloads {
		today := saved(c.moves[n])
		if files = append(files, today...); len(today) == 0 {
			return nil, false
		}
	}
	return files, true
}

// source returns a situation with today's file for its page, if that is what a step reads.
func source(s choice.Situation, step routine.Step) choice.Situation {
	if step.InFile && s.File != nil && s.Page.Dialog == nil {
		s.Offer = s.OfFile()
	}
	return s
}

// fromFile reports whether a text, or a number or a name in it, stood in a file that the run read. Tomorrow's file will have another.
func (d Draft) fromFile(text string) bool {
	return slices.ContainsFunc(append(values(text), text), func(value string) bool {
		key := texts.Key(value)
		has := func(file *ledger.View) bool { return file.Count(key) > 0 }
		return key != "" && !texts.Mentions(d.Task.Text, value) && slices.ContainsFunc(d.Ledger.Files(), has)
	})
}

// sawScan reports whether the chooser had been shown a scan by the time of a step. No text tells whether tomorrow's says the same.
func (d Draft) sawScan(by ledger.Step) bool {
	all := ledger.All[*ledger.Decided](d.Ledger)
	return slices.ContainsFunc(all[:slices.Index(all, by.Of)+1], func(earlier *ledger.Decided) bool { return earlier.Scan > 0 })
}
