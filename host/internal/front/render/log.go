package render

import (
	"fmt"
	"slices"
	"strings"

	"errand/host/internal/chrome/tab"
	"errand/host/internal/door"
)

// Log renders the newest entries of a tab's log that fit the room of an observation, oldest first.
func Log(log door.Log) string {
	var lines []string
	for _, e := range slices.Backward(log.Entries) {
		lines = append(lines, entry(e))
	}
	notes := make([]string, len(log.Notes))
	for i, note := range log.Notes {
		notes[i] = "(" + Line(note, maxDetail) + ")"
	}
	head := fmt.Sprintf("tab %d %s", log.Tab, Line(log.URL, maxURL))
	shown := fit(lines, MaxObservation-cutNotes-size(head)-size(notes...))
	if cut := len(lines) - len(shown); cut > 0 {
		shown = append(shown, fmt.Sprintf("(%d earlier entries do not fit; ask for errors, or give a query)", cut))
	} else if len(lines) == 0 {
		shown = []string{"(nothing was logged)"}
	}
	slices.Reverse(shown)
	return strings.Join(slices.Concat([]string{head}, shown, notes), "\n")
}

func entry(e tab.Entry) string {
	switch {
	case e.Text != "":
		return strings.TrimSpace(e.Level + ": " + Quote(e.Text, maxDetail) + " " + Line(e.Source, maxURL))
	case e.Level == tab.LevelError:
		return "failed: " + request(e.Request)
	default:
		return "request: " + request(e.Request)
	}
}
