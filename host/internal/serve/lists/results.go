package lists

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"

	"errand/host/internal/serve/output"
	"errand/internal/seq"
	"errand/protocol"
)

// A result is how one row's run went.
type result struct {
	Status protocol.Status `json:"status"`
	Reason string          `json:"reason,omitempty"`
	// Sent says that something which changes state went out, or may have.
	Sent     bool                `json:"sent"`
	Answer   string              `json:"answer"`
	Data     json.RawMessage     `json:"data,omitempty"`
	Evidence []protocol.Evidence `json:"evidence"`
	Run      string              `json:"run"`
	Ended    time.Time           `json:"ended"`
}

func resultOf(run protocol.Run, sent bool) result {
	r := result{
		Status: run.Status, Reason: run.Reason, Sent: sent || run.Proof.Committed,
		Answer: run.Answer, Data: run.Data, Evidence: append([]protocol.Evidence{}, run.Evidence...), Run: run.ID, Ended: run.Ended,
	}
	if r.Sent && r.Status != protocol.StatusComplete {
		// It was stopped before it could see what came of that.
		if r.Status == protocol.StatusCancelled || r.Status == protocol.StatusUnavailable {
			r.Status = protocol.StatusUnverified
		}
		r.Reason += ". The row may have been sent, so it is not sent again: check the site"
	}
	return r
}

// inDoubt is the result of a row that is about to send. It stands if errand is killed.
func inDoubt(run string) result {
	return resultOf(protocol.Run{ID: run, Status: protocol.StatusUnverified, Reason: "errand has not seen how this row ended", Ended: time.Now()}, true)
}

// results are those of the rows that have one, in the file's order.
type results struct {
	columns []string
	rows    []rowResult
}

type rowResult struct {
	Row    int               `json:"row"`
	Values map[string]string `json:"values"`
	result

	cells []string
}

// MarshalJSON gives an array with an object for each row.
func (r results) MarshalJSON() ([]byte, error) { return json.Marshal(append([]rowResult{}, r.rows...)) }

// Rows implements output.Source. The file's own columns come first. A row whose data is a list has a line for each item.
func (r results) Rows() [][]string {
	records := seq.Map(r.rows, func(row rowResult) []output.Record { return output.Data{RawMessage: row.Data}.Records() })
	collected := output.Columns(slices.Concat(records...))
	header := slices.Clone(r.columns)
	for _, column := range slices.Concat([]string{"status", "answer"}, collected, []string{"evidence", "url", "reason", "sent", "run", "ended"}) {
		for slices.ContainsFunc(header, func(taken string) bool { return strings.EqualFold(taken, column) }) {
			column += "_"
		}
		header = append(header, column)
	}
	lines := [][]string{header}
	for i, row := range r.rows {
		if len(records[i]) == 0 {
			records[i] = []output.Record{nil}
		}
		for _, record := range records[i] {
			lines = append(lines, row.line(record.Cells(collected)))
		}
	}
	return lines
}

func (r rowResult) line(collected []string) []string {
	// Data has columns of its own, and a quote for each of its values would fill every line with the whole list.
	const mostQuotes = 10
	answer, evidence := r.Answer, r.Evidence[:min(len(r.Evidence), mostQuotes)]
	if answer == string(r.Data) {
		answer = ""
	}
	quotes := seq.Map(evidence, func(e protocol.Evidence) string { return strings.ReplaceAll(cmp.Or(e.Quote, e.Fact), "\t", " | ") })
	urls := slices.Compact(seq.Map(evidence, func(e protocol.Evidence) string { return e.URL }))
	return slices.Concat(r.cells, []string{string(r.Status), answer}, collected, []string{
		strings.Join(quotes, " · "), strings.Join(urls, " "), r.Reason, strconv.FormatBool(r.Sent), r.Run, r.Ended.Format(time.RFC3339),
	})
}
