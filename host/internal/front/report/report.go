// Package report turns a run's record into one HTML page that needs no other
// file, runs no script and loads nothing. What pages said stays text in it.
package report

import (
	"bytes"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"errand/agent/record"
	"errand/host/internal/front/render"
	"errand/internal/seq"
	"errand/protocol"
)

//go:embed report.html report.css
var files embed.FS

type page struct {
	protocol.Run
	Style template.CSS
	Steps []step
	// Findings hold the evidence that they cite, and Uncited is the rest.
	Findings []render.Finding
	Uncited  []protocol.Evidence
}

// Answers reports whether the answer says more than the quotes and data below it.
func (p page) Answers() bool {
	quoted := len(p.Evidence) == 1 && p.Evidence[0].Quote == p.Answer
	return p.Answer != "" && !quoted && p.Data == nil
}

// Changes reports whether the run was out to change something. One that is complete with no effect was a look-up.
func (p page) Changes() bool {
	if p.Status == protocol.StatusComplete {
		return p.Proof.Committed
	}
	return p.Proof.Found || p.Proof.Sent
}

type step struct {
	render.Told
	// Questions are what the person was asked about it.
	Questions []record.Question
	Scene     record.Scene
	Number    int
	Picture   template.URL
	// Intent says that the step was written down before it was sent.
	Intent bool
}

// HTML returns the report of a run.
func HTML(dir record.Dir, id string) ([]byte, error) {
	r, err := dir.Read(id)
	if err != nil {
		return nil, err
	}
	style, err := files.ReadFile("report.css")
	if err != nil {
		return nil, err
	}
	p := page{Run: r.Run, Style: template.CSS(style)}
	p.Findings, p.Uncited = render.Findings(r.Run)
	for i, told := range render.Tell(r.Run) {
		last := told.Tries[len(told.Tries)-1]
		s := step{Told: told, Scene: r.Scenes[last], Number: i + 1}
		s.Intent = slices.ContainsFunc(r.Intents, func(intent record.Intent) bool { return intent.Step == last })
		s.Questions = seq.Filter(r.Questions, func(q record.Question) bool { return slices.Contains(told.Tries, max(q.Steps-1, 0)) })
		// A step whose picture is gone is shown with its text.
		if jpeg, err := dir.Picture(id, s.Scene); err == nil {
			s.Picture = template.URL("data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(jpeg))
		}
		p.Steps = append(p.Steps, s)
	}
	t, err := template.New("report.html").Funcs(template.FuncMap{
		"count":    render.Count,
		"sum":      func(a, b int) int { return a + b },
		"words":    func(v any) string { return strings.ReplaceAll(fmt.Sprint(v), "_", " ") },
		"seconds":  func(ms int64) string { return fmt.Sprintf("%.1f s", float64(ms)/1000) },
		"byRole":   render.TokensByRole,
		"caution":  render.Caution,
		"standing": render.Standing,
		"json":     render.JSON,
	}).ParseFS(files, "report.html")
	if err != nil {
		return nil, err
	}
	var html bytes.Buffer
	err = t.Execute(&html, p)
	return html.Bytes(), err
}
