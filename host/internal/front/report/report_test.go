package report_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"errand/agent/record"
	"errand/host/internal/front/report"
	"errand/protocol"
)

func TestWhatAPageSaidStaysText(t *testing.T) {
	const markup = `"><script>alert(1)</script><img src=x onerror=alert(1)>`
	dir := record.Dir(t.TempDir())
	run := protocol.Run{
		ID: "run-1", Task: markup, Status: protocol.StatusComplete, Answer: markup, Ended: time.Now(), Data: []byte(`{"a":"<script>"}`),
		Evidence: []protocol.Evidence{{Quote: markup, URL: markup, Link: "javascript:alert(1)"}, {Kind: protocol.EvidencePicture, Fact: markup, URL: "https://a.test/pay"}},
		Findings: []protocol.Finding{{Text: markup, Result: "not_met", Reason: markup, Evidence: []int{1, 9}}},
	}
	step := protocol.Step{
		Summary: markup, Why: markup, URL: markup, Allowed: "approval", Climb: &protocol.Climb{Rung: "marks", Reason: "twins look alike"},
		Choices: []protocol.Choice{{Ref: "e1", Name: markup, Picked: true}},
		Receipt: &protocol.Receipt{
			Verdict: &protocol.Verdict{Risk: protocol.Irreversible, Reason: "it pays"},
			Changes: protocol.Changes{Appeared: []string{markup}, Requests: []protocol.Request{{Method: "POST", URL: markup, Status: 402}}},
		},
	}
	var log bytes.Buffer
	lines, folder := json.NewEncoder(&log), filepath.Join(string(dir), run.ID)
	if err := errors.Join(
		lines.Encode(map[string]any{"version": 1, "state": run}),
		lines.Encode(map[string]any{"intent": record.Intent{Summary: markup}}),
		lines.Encode(map[string]any{"step": step, "scene": record.Scene{Text: markup, Picture: "1.jpg"}}),
		os.Mkdir(folder, 0o700),
		os.WriteFile(filepath.Join(folder, "run.jsonl"), log.Bytes(), 0o600),
		os.WriteFile(filepath.Join(folder, "1.jpg"), []byte("jpeg"), 0o600),
	); err != nil {
		t.Fatal(err)
	}
	html, err := report.HTML(dir, run.ID)
	if err != nil {
		t.Fatal(err)
	}
	for _, live := range []string{"<script", "<img src=x", "javascript:", `href=""`, `href="https`} {
		if strings.Contains(string(html), live) {
			t.Errorf("the report holds %s", live)
		}
	}
	for _, want := range []string{"&lt;script&gt;", "not met", "the weakest evidence", "data:image/jpeg;base64,anBlZw==", "twins look alike", "it pays", "402", "<b>picked</b>", "recorded before it was sent"} {
		if !strings.Contains(string(html), want) {
			t.Errorf("the report lacks %s", want)
		}
	}
}

func TestADeniedCancellationIsNotTaggedCancelled(t *testing.T) {
	dir := record.Dir(t.TempDir())
	run := protocol.Run{ID: "run-1", Task: "cancel the subscription"}
	paused, ended := run, run
	paused.Pause = &protocol.Pause{Need: protocol.NeedApproval, Question: "Click it?", Details: []string{"Premium, $12.00"}}
	ended.Status, ended.Ended = protocol.StatusCancelled, time.Now()
	held := protocol.Step{Outcome: protocol.Refused, Receipt: &protocol.Receipt{Reason: protocol.ReasonNotJudgedSafe}}
	var log bytes.Buffer
	lines, folder := json.NewEncoder(&log), filepath.Join(string(dir), run.ID)
	if err := errors.Join(
		lines.Encode(map[string]any{"version": 1, "state": run}),
		lines.Encode(map[string]any{"step": held, "scene": record.Scene{}}),
		lines.Encode(map[string]any{"state": paused}),
		lines.Encode(map[string]any{"state": ended}),
		os.Mkdir(folder, 0o700),
		os.WriteFile(filepath.Join(folder, "run.jsonl"), log.Bytes(), 0o600),
	); err != nil {
		t.Fatal(err)
	}
	html, err := report.HTML(dir, run.ID)
	if err != nil || strings.Contains(string(html), ">cancelled<") {
		t.Fatalf("%s, %v", html, err)
	}
	for _, want := range []string{">Stopped<", ">withheld<", "Premium, $12.00", "It got no yes"} {
		if !strings.Contains(string(html), want) {
			t.Errorf("the report lacks %s", want)
		}
	}
}
