package render_test

import (
	"strings"
	"testing"

	"errand/host/internal/front/render"
	"errand/protocol"
)

func TestFindingsStandOverTheirEvidenceInTheChecklistsPlace(t *testing.T) {
	run := protocol.Run{
		Status: protocol.StatusComplete, Checklist: []protocol.Requirement{{Text: "pay", Done: true}, {Text: "tell\nAnn"}},
		Evidence: []protocol.Evidence{
			{Quote: "Paid", URL: "u"}, {Kind: protocol.EvidencePicture, Fact: "the seat\nis red", URL: "u"}, {Kind: protocol.EvidenceRequest, Fact: "POST /pay got 200", URL: "u"},
		},
	}
	if got := (render.Style{}).Run(run); !strings.Contains(got, `checklist: [x] "pay", [ ] "tell\nAnn"`) {
		t.Errorf("got\n%s", got)
	}
	run.Findings = []protocol.Finding{{Text: "pay", Result: "met", Reason: "it says so", Evidence: []int{0, 2, 9}}, {Text: "a tip\ncomplete", Result: "not_asked"}}
	const want = `complete
  met: pay (it says so)
    evidence: "Paid" u
    evidence (request): POST /pay got 200 u
  not asked: a tip complete
  evidence (picture, the weakest kind): the seat is red u`
	if got := (render.Style{}).Run(run); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestOnlyARunThatSentSomethingMayHaveWorked(t *testing.T) {
	for _, sent := range []bool{true, false} {
		got := render.Style{}.Run(protocol.Run{Status: protocol.StatusUnverified, Answer: "7", Proof: protocol.Proof{Sent: sent}})
		if strings.Contains(got, "may have worked") != sent || strings.Contains(got, "answer is not confirmed") == sent {
			t.Errorf("sent %t:\n%s", sent, got)
		}
	}
}
