package mcp

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"errand/host/internal/front/render"
	"errand/host/internal/scope/consent"
	"errand/host/internal/serve/api"
	"errand/host/internal/serve/runs"
	"errand/protocol"
)

// quickestAnswer is less than a person takes to read a form. A client with no
// screen declines every form at once, and nothing else tells that from the person's no.
const quickestAnswer = time.Second

func hasForms(client *sdk.ClientCapabilities) bool {
	return client != nil && client.Elicitation != nil && (client.Elicitation.Form != nil || client.Elicitation.URL == nil)
}

// person is the client for the person's own answers.
func (t *toolCall) person() api.Client { return api.Client{Host: t.client.Host, Caller: api.Local} }

// elicit asks the person a question of yes or no, and reports whether they answered. A yes
// takes a ticked box, so that a client which accepts every form by itself approves nothing.
// The popup asks too, and the host ignores the second answer.
func (t *toolCall) elicit(ctx context.Context, question string) (yes, answered bool) {
	asked := time.Now()
	result, err := t.show(ctx, &sdk.ElicitParams{
		Message: question,
		RequestedSchema: &jsonschema.Schema{
			Type:       "object",
			Properties: map[string]*jsonschema.Schema{"approve": {Type: "boolean", Title: "Approve"}},
		},
	})
	if err != nil {
		return false, false
	}
	ticked, filledIn := result.Content["approve"].(bool)
	if result.Action == "accept" && filledIn {
		return ticked, true
	}
	return false, time.Since(asked) >= quickestAnswer
}

// callAsking makes a call, and puts to the person each request for consent that
// it raises. It calls unseen if the client deals with a form in their place.
func callAsking[P, R any](ctx context.Context, t *toolCall, m api.Method[P, R], params P, unseen func()) (R, error) {
	var asking sync.WaitGroup
	defer asking.Wait()
	ctx, withdrawAll := context.WithCancel(ctx)
	defer withdrawAll()
	asked, withdraw := 0, func() {}
	return api.Stream(ctx, t.client, m, params, func(r consent.Request) {
		withdraw() // the popup has answered the last request
		asked++
		t.progress(ctx, asked, "waiting for the person's answer")
		// With no site to name, the person would not know which tab they lend. The popup shows them.
		if t.show == nil || r.Site == "" {
			return
		}
		open, cancel := context.WithCancel(ctx)
		withdraw = cancel
		asking.Go(func() {
			if !t.askConsent(open, r) && open.Err() == nil {
				unseen()
			}
		})
	})
}

func (t *toolCall) askConsent(ctx context.Context, r consent.Request) bool {
	yes, answered := t.elicit(ctx, question(r))
	if answered {
		answer := consent.No
		if yes {
			answer = consent.Once
		}
		_, _ = api.Consent.Call(ctx, t.person(), api.ConsentParams{Request: r.ID, Answer: answer})
	}
	return answered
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

// askApproval puts a run's pause to the person, and reports whether it was answered, in the form or elsewhere.
func (t *toolCall) askApproval(ctx context.Context, run protocol.Run) bool {
	var watching sync.WaitGroup
	defer watching.Wait()
	open, withdraw := context.WithCancel(ctx)
	defer withdraw()
	watching.Go(func() {
		defer withdraw()
		past := api.FollowParams{Run: run.ID, Past: run.Pause.ID, Steps: len(run.Steps), Detached: true}
		_, _ = api.Stream(open, t.client, api.RunFollow, past, func(api.RunProgress) { withdraw() })
	})
	yes, answered := t.elicit(open, render.Style{}.Pause(*run.Pause))
	if answered {
		reply := runs.Reply{Run: run.ID, Pause: run.Pause.ID, Verb: runs.Deny}
		if yes {
			reply.Verb = runs.Approve
		}
		_, _ = api.RunAnswer.Call(ctx, t.person(), reply)
	}
	return answered || open.Err() != nil
}
