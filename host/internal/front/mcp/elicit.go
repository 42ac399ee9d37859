package mcp

import (
	"context"
	"fmt"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"errand/host/internal/front/render"
	"errand/host/internal/scope/consent"
	"errand/host/internal/serve/api"
	"errand/host/internal/serve/runs"
	"errand/protocol"
)

// canElicit reports whether the client can put a form to the person.
func (t toolCall) canElicit() bool {
	client := t.request.Session.InitializeParams()
	if client == nil || client.Capabilities == nil || client.Capabilities.Elicitation == nil {
		return false
	}
	modes := client.Capabilities.Elicitation
	return modes.Form != nil || modes.URL == nil
}

// person is the client for the person's own answers.
func (t toolCall) person() api.Client { return api.Client{Host: t.client.Host, Caller: api.Local} }

// elicit asks the person a question of yes or no. A yes takes a ticked box, so
// that a client which accepts every form by itself approves nothing. The popup
// asks too, and the host ignores the second answer.
func (t toolCall) elicit(ctx context.Context, question string) (yes, answered bool) {
	result, err := t.request.Session.Elicit(ctx, &sdk.ElicitParams{
		Message: question,
		RequestedSchema: &jsonschema.Schema{
			Type:       "object",
			Properties: map[string]*jsonschema.Schema{"approve": {Type: "boolean", Title: "Approve"}},
		},
	})
	if err != nil {
		return false, false
	}
	return result.Action == "accept" && result.Content["approve"] == true, true
}

// callAsking makes a call, and puts to the person each request for consent that it raises.
func callAsking[P, R any](ctx context.Context, t toolCall, m api.Method[P, R], params P) (R, error) {
	var asking sync.WaitGroup
	defer asking.Wait()
	ctx, withdraw := context.WithCancel(ctx)
	defer withdraw()
	asked := 0
	return api.Stream(ctx, t.client, m, params, func(r consent.Request) {
		asked++
		t.progress(ctx, asked, "waiting for the person's answer")
		// With no site to name, the person would not know which tab they lend. The popup shows them.
		if t.canElicit() && r.Site != "" {
			asking.Go(func() { t.askConsent(ctx, r) })
		}
	})
}

func (t toolCall) askConsent(ctx context.Context, r consent.Request) {
	if yes, answered := t.elicit(ctx, question(r)); answered {
		answer := consent.No
		if yes {
			answer = consent.Once
		}
		_, _ = api.Consent.Call(ctx, t.person(), api.ConsentParams{Request: r.ID, Answer: answer})
	}
}

// question leaves out a tab's title: the agent's client may not see it until the person has agreed.
func question(r consent.Request) string {
	switch r.Kind {
	case consent.Act:
		return render.Style{}.Pause(*r.Pause)
	case consent.Borrow:
		return fmt.Sprintf("Lend this agent your open tab on %s? It can then read and use that site, signed in as you.", r.Site)
	default:
		return fmt.Sprintf("Let this agent read and use %s, signed in as you, until it disconnects?", r.Site)
	}
}

func (t toolCall) askApproval(ctx context.Context, run protocol.Run) {
	if yes, answered := t.elicit(ctx, render.Style{}.Pause(*run.Pause)); answered {
		reply := runs.Reply{Run: run.ID, Pause: run.Pause.ID, Verb: runs.Deny}
		if yes {
			reply.Verb = runs.Approve
		}
		_, _ = api.RunAnswer.Call(ctx, t.person(), reply)
	}
}
