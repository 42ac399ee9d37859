package cli

import (
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

// A roundsClient is the official Go client, at a version in which a call returns its form.
type roundsClient struct {
	t *testing.T
	*sdk.ClientSession
}

func connectByRounds(t *testing.T, e *rig.Errand) roundsClient {
	client := sdk.NewClient(&sdk.Implementation{Name: "test"}, &sdk.ClientOptions{
		Capabilities:   &sdk.ClientCapabilities{Elicitation: &sdk.ElicitationCapabilities{}},
		MultiRoundTrip: &sdk.MultiRoundTripOptions{Disabled: true},
	})
	session, err := client.Connect(t.Context(), &sdk.CommandTransport{Command: e.Command("mcp")}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	if version := session.InitializeResult().ProtocolVersion; version != "2026-07-28" {
		t.Fatalf("the server speaks %s", version)
	}
	return roundsClient{t, session}
}

// call requires that the result, or else the form, says the text. It returns the text and the call that would say yes to the form.
func (c roundsClient) call(params sdk.CallToolParams, want string) (said string, yes sdk.CallToolParams) {
	c.t.Helper()
	result, err := c.CallTool(c.t.Context(), &params)
	if err != nil {
		c.t.Fatal(err)
	}
	for _, content := range result.Content {
		said += content.(*sdk.TextContent).Text
	}
	params.RequestState, params.InputResponses = result.RequestState, sdk.InputResponseMap{}
	for key, form := range result.InputRequests {
		said += "form: " + form.(*sdk.ElicitParams).Message
		params.InputResponses[key] = &sdk.ElicitResult{Action: "accept", Content: object{"approve": true}}
	}
	if !strings.Contains(said, want) {
		c.t.Fatalf("want %q in:\n%s", want, said)
	}
	return said, params
}

func TestMCPAsksByRounds(t *testing.T) {
	rig.Also(t)
	e := rig.Shared(t)
	site, start := account(t)
	c := connectByRounds(t, e)
	_, yes := c.call(sdk.CallToolParams{Name: "act", Arguments: object{"op": "open", "url": start}}, "form: Let this agent read and use")
	page, _ := c.call(yes, "confirmed open")
	c.call(yes, "no longer open")

	click := sdk.CallToolParams{Name: "act", Arguments: object{"op": "click", "ref": refIn(t, page, "Cancel subscription")}, InputResponses: yes.InputResponses}
	_, no := c.call(click, "form: Let the agent click") // an answer that comes before its question is none
	for _, answer := range no.InputResponses {
		answer.(*sdk.ElicitResult).Content["approve"] = false
	}
	c.call(no, "the person declined")

	_, yes = c.call(sdk.CallToolParams{Name: "run", Arguments: object{"task": cancelTask, "start": start}}, "form: Click")
	site.Expect()
	var list struct{ Runs []protocol.Run }
	e.JSON(&list, "runs")
	e.Must("approve", list.Runs[0].ID) // elsewhere, while the client is away with the form
	site.Expect("cancellation")
	c.call(yes, `evidence: "Your subscription is cancelled."`)
	site.Expect("cancellation")
}
