package agent_test

import (
	"testing"

	"errand/agent"
	"errand/agent/record"
	"errand/protocol"
)

func TestTheRecordKeepsTheChecklistAndFindingsMasked(t *testing.T) {
	dir := t.TempDir()
	m := says(`{"checklist":["save with opensesame"],"steps":[`+click("Save")+`]}`, claim)
	verifier := replier(func(string) string {
		return `{"items":[{"asks":"save with opensesame","change":true,"facts":[#new: Saved#,#POST#],"reason":"opensesame did it","result":"met"}]}`
	})
	c := agent.Config{Task: "fill Password with opensesame and save", Model: m, Verifier: verifier, Records: record.Dir(dir)}
	id := answering("Save", 200, "Saved").run(t, c, protocol.StatusComplete).ID
	absent(t, dir, "opensesame")
	stored, err := record.Dir(dir).Read(id)
	if err != nil {
		t.Fatal(err)
	}
	run := stored.Run
	if len(run.Checklist) != 1 || len(run.Findings) != 1 || len(run.Findings[0].Evidence) != 2 || run.Usage.VerifierCalls == 0 {
		t.Fatalf("the record holds %+v", run)
	}
	if e := run.Evidence[run.Findings[0].Evidence[1]]; e.Kind != protocol.EvidenceRequest || e.Fact == "" {
		t.Errorf("the request is held as %+v", e)
	}
}
