package api

import (
	"errand/host/internal/serve/output"
	"errand/protocol"
)

// The methods of lists, which are otherwise runs like any other.
var (
	// ListStart is RunStart for parameters with a List or an Output. An older host would take them for a plain run's.
	ListStart = Method[RunParams, protocol.Run]{Name: "list.start"}
	// ListResults returns the results that a list has so far.
	ListResults = Method[ResultsParams, ResultsFile]{Name: "list.results"}
)

// ResultsParams ask for the results of a list that the host still holds.
type ResultsParams struct {
	Run    string        `json:"run"`
	Format output.Format `json:"format"`
}

// A ResultsFile is a list's results, with a name to save them under.
type ResultsFile struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Method returns the method that starts the run.
func (p RunParams) Method() Method[RunParams, protocol.Run] {
	if p.List != nil || p.Output != "" {
		return ListStart
	}
	return RunStart
}
