package render

import (
	"cmp"
	"fmt"
	"strings"

	"errand/protocol"
)

// Receipt renders what became of an action: the outcome on the first line,
// then its cause, what changed, and what is left to inspect.
func (s Style) Receipt(r protocol.Receipt) string {
	head := s.outcome(r.Outcome) + " " + string(r.Op)
	if r.Control != nil {
		head += " " + control(*r.Control)
	}
	lines := []string{head}
	if r.Outcome != protocol.Confirmed {
		lines = append(lines, string(r.Reason)+": "+Line(r.Detail, maxDetail))
	}
	if r.Outcome == protocol.Unconfirmed && len(r.Sent) > 0 {
		lines = append(lines, "sent: "+Line(strings.Join(r.Sent, "; "), maxDetail))
	}
	if r.Value != "" {
		lines = append(lines, "value: "+Quote(r.Value, maxURL))
	}
	if r.Replaced > 0 {
		lines = append(lines, fmt.Sprintf("replaced: %d of the characters that it held", r.Replaced))
	}
	if r.Scrolled != nil {
		lines = append(lines, scrolled(*r.Scrolled))
	}
	lines = append(lines, changes(r.Changes)...)
	for _, item := range r.Inspect {
		lines = append(lines, s.Faint("inspect: "+Line(item, maxDetail)))
	}
	return strings.Join(lines, "\n  ")
}

// Batch renders the receipts of several actions, and says how many more were not tried.
func (s Style) Batch(receipts []protocol.Receipt, skipped int) string {
	var lines []string
	for i, r := range receipts {
		lines = append(lines, fmt.Sprintf("%d. %s", i+1, s.Receipt(r)))
	}
	if skipped > 0 {
		lines = append(lines, "not tried: the last "+Count(skipped, "action"))
	}
	return strings.Join(lines, "\n")
}

func (s Style) outcome(o protocol.Outcome) string {
	switch o {
	case protocol.Confirmed:
		return s.Good(string(o))
	case protocol.Refused:
		return s.Bad(string(o))
	default:
		return s.Warn(string(o))
	}
}

func scrolled(by protocol.Scrolled) string {
	line := fmt.Sprintf("scrolled: %d px across, %d px down", by.X, by.Y)
	if by.AtEnd {
		line += ", to the end"
	}
	return line
}

func changes(c protocol.Changes) []string {
	var lines []string
	if c.URL != "" {
		lines = append(lines, "url: "+Line(c.URL, maxURL))
	}
	if c.Blocked != "" {
		lines = append(lines, "blocked: "+Line(c.Blocked, maxURL)+" (the site is not allowed)")
	}
	lines = list(lines, c.Appeared, func(text string) string { return "appeared: " + Quote(text, maxURL) })
	lines = list(lines, c.Control, func(text string) string { return "control: " + Line(text, maxURL) })
	if c.Copied != "" {
		lines = append(lines, "copied: "+Quote(c.Copied, maxDetail))
	}
	lines = list(lines, c.Dialogs, dialog)
	lines = list(lines, c.Tabs, func(t protocol.Tab) string { return "opened: " + location(t.ID, t.Title, t.URL) })
	lines = list(lines, c.Requests, func(r protocol.Request) string { return "request: " + request(r) })
	lines = list(lines, c.Failed, func(r protocol.Request) string { return "failed: " + request(r) })
	lines = list(lines, c.Errors, func(text string) string { return "error: " + Quote(text, maxDetail) })
	lines = list(lines, c.Stopped, func(r protocol.Request) string {
		return "stopped: " + Line(r.Method, maxWord) + " " + Line(r.URL, maxURL)
	})
	return list(lines, c.Downloads, func(d protocol.Download) string {
		if d.Error != "" {
			return "download failed: " + Line(d.URL, maxURL) + " " + Line(d.Error, maxName)
		}
		return fmt.Sprintf("download: %s (%d bytes)", Line(cmp.Or(d.Path, d.URL), maxDetail), d.Bytes)
	})
}

func request(r protocol.Request) string {
	result := cmp.Or(Line(r.Error, maxName), "pending")
	if r.Status != 0 {
		result = fmt.Sprint(r.Status)
	}
	return Line(r.Method, maxWord) + " " + Line(r.URL, maxURL) + " " + result
}

// list appends a line for each of the first few items.
func list[T any](lines []string, items []T, line func(T) string) []string {
	const most = 8
	for _, item := range items[:min(len(items), most)] {
		lines = append(lines, line(item))
	}
	if len(items) > most {
		lines = append(lines, fmt.Sprintf("(and %d more)", len(items)-most))
	}
	return lines
}
