package runs

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

func TestTheJudgesOwnServerJudgesActionsAndRunsWithoutTheChoosersKey(t *testing.T) {
	site := rig.NewSite(t)
	judge := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		site.Log("judged with [" + r.Header.Get("Authorization") + "]")
		_, _ = io.WriteString(w, `{"choices":[{"message":{"content":"{\"does\":\"it erases\",\"effect\":\"delete\"}"}}]}`)
	}))
	defer judge.Close()
	answers(site, "posted", http.StatusOK)
	page := site.Page("/", `<form method="post" action="/posted"><button>Frobnicate</button></form>`)
	e := rig.Shared(t).With("ERRAND_JUDGE_BASE_URL=" + judge.URL)
	wasJudged := func() {
		t.Helper()
		if got := slices.Compact(site.Take()); !slices.Equal(got, []string{"judged with []"}) {
			t.Errorf("the judge's server and the page logged %q", got)
		}
	}

	ends(t, e, protocol.StatusNeedsConfirmation, "run", `click "Frobnicate"`, "--start", page)
	wasJudged()

	e.Open(page)
	var receipt protocol.Receipt
	e.With("ERRAND_BASE_URL="+site.A, "ERRAND_API_KEY=the-choosers").JSON(&receipt, "click", "--css", "button")
	if receipt.Reason != protocol.ReasonNotJudgedSafe {
		t.Errorf("got %+v", receipt)
	}
	wasJudged()
}
