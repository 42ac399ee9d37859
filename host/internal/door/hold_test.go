package door

import (
	"slices"
	"testing"

	"errand/protocol"
)

func TestAStoppedRequestIsNotSaidToAwaitAnAnswer(t *testing.T) {
	stopped := protocol.Request{Method: "DELETE", URL: "https://a.test/3"}
	answered := protocol.Request{Method: "DELETE", URL: "https://a.test/3", Status: 200}
	r := protocol.Receipt{Inspect: []string{unanswered(stopped), "other"}, Changes: protocol.Changes{Requests: []protocol.Request{answered, stopped}}}
	forgetPending(&r, stopped)
	if !slices.Equal(r.Changes.Requests, []protocol.Request{answered}) || !slices.Equal(r.Inspect, []string{"other"}) {
		t.Errorf("got %+v", r)
	}
}
