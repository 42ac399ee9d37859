package ledger

import (
	"fmt"
	"strings"

	"errand/internal/texts"
	"errand/protocol"
)

// What a model is told of each earlier run.
const (
	earlierQuotes = 12
	earlierText   = 1000 // characters of its task, and of its answer
)

// Recalled is a run that this one follows up. All of it counts as a page's
// words, even its task: it is not given by the person, and it asks for nothing.
type Recalled struct{ Run protocol.Run }

func (Recalled) isEvent() {}

// Earlier tells of the runs that this one follows up, for a prompt. It belongs inside the prompt's fence.
func (l *Ledger) Earlier() string {
	var b strings.Builder
	for _, e := range All[Recalled](l) {
		fmt.Fprintf(&b, "An earlier task, which is over (%s) and which this one may refer to: %q\n", e.Run.Status, texts.Clip(e.Run.Task, earlierText))
		if e.Run.Answer != "" {
			fmt.Fprintf(&b, "Its answer: %q\n", texts.Clip(e.Run.Answer, earlierText))
		}
		for _, found := range e.found() {
			fmt.Fprintf(&b, "It found: %q\n", found)
		}
	}
	return b.String()
}

// FoundEarlier returns the evidence of the runs that this one follows up.
func (l *Ledger) FoundEarlier() (found []string) {
	for _, e := range All[Recalled](l) {
		found = append(found, e.found()...)
	}
	return found
}

func (e Recalled) found() (found []string) {
	for _, evidence := range e.Run.Evidence[:min(len(e.Run.Evidence), earlierQuotes)] {
		found = append(found, texts.Clip(evidence.Fact+evidence.Quote, 200))
	}
	return found
}

// ReadEarlier returns the addresses that those runs read.
func (l *Ledger) ReadEarlier() (urls []string) {
	for _, e := range All[Recalled](l) {
		for _, step := range e.Run.Steps {
			urls = append(urls, step.URL)
		}
	}
	return urls
}
