package render

import (
	"strings"
	"testing"

	"errand/protocol"
)

func TestARunShowsItsTokensByRole(t *testing.T) {
	got := Style{}.Run(protocol.Run{ID: "r", Usage: protocol.Usage{
		ChooserCalls: 2, ChooserTokens: protocol.Tokens{Input: 7000, Cached: 1400, Output: 90},
		VerifierCalls: 1, VerifierTokens: protocol.Tokens{Input: 3000, Output: 40},
	}})
	const want = "\n  chooser: 2 calls, 7000 tokens in (1400 cached), 90 out\n  verifier: 1 call, 3000 tokens in (0 cached), 40 out\n"
	if !strings.Contains(got, want) {
		t.Errorf("got %s", got)
	}
}
