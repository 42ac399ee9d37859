package mcp

import (
	"context"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"errand/host/internal/front/render"
	"errand/host/internal/serve/api"
	"errand/protocol"
)

func (s *server) addActionTools(to *sdk.Server) {
	addTool(s, to, &sdk.Tool{
		Name: "act", InputSchema: actSchema(),
		Description: "Take one action, and get its receipt, what it changed and the page as it is now. " +
			"Start with op open. Input reaches the control that you read, or nothing. " +
			"A new site, or a step that cannot be undone, needs the person's yes.",
	}, s.act)
	addTool(s, to, &sdk.Tool{
		Name: "batch", InputSchema: batchSchema(),
		Description: "Take several actions in order, as for a form, and get their receipts and the page at the end. " +
			"It stops at the first that is not confirmed.",
	}, s.batch)
}

// schemaFor is the schema of a tool's arguments, with one type each: some models' APIs refuse ["null", "array"].
func schemaFor[In any]() *jsonschema.Schema {
	schema, err := jsonschema.For[In](nil)
	if err != nil {
		panic(err)
	}
	for _, property := range schema.Properties {
		if len(property.Types) > 0 {
			property.Type, property.Types = property.Types[len(property.Types)-1], nil
		}
	}
	return schema
}

func actSchema() *jsonschema.Schema {
	schema := schemaFor[api.FlatAction]()
	schema.Properties["op"].Enum = []any{
		"open", "click", "hover", "fill", "type", "check", "uncheck", "select", "press", "scroll", "wheel", "drag", "upload",
		"download", "accept", "dismiss", "back", "forward", "reload", "new_tab", "switch", "close_tab", "wait", "resize",
	}
	schema.Properties["direction"].Enum = []any{"up", "down", "left", "right", "top", "bottom"}
	schema.Properties["button"].Enum = []any{"left", "right", "middle"}
	return schema
}

type batchInput struct {
	Actions []api.FlatAction `json:"actions" jsonschema:"each with the arguments of act"`
	Brief   bool             `json:"brief,omitempty" jsonschema:"return the receipts alone, without the page"`
}

// batchSchema does not repeat what act says of each argument, since the agent pays for every word at every turn.
func batchSchema() *jsonschema.Schema {
	schema, action := schemaFor[batchInput](), schemaFor[api.FlatAction]()
	for _, property := range action.Properties {
		property.Description = ""
	}
	schema.Properties["actions"].Items = action
	return schema
}

func (s *server) act(ctx context.Context, t *toolCall, in api.FlatAction) (*sdk.CallToolResult, error) {
	receipt := s.take(ctx, t, in.Action())
	return t.withPage(ctx, render.Style{}.Receipt(receipt), receipt, in.Brief), nil
}

func (s *server) batch(ctx context.Context, t *toolCall, in batchInput) (*sdk.CallToolResult, error) {
	batch, err := api.TakeBatch(in.Actions, func(action protocol.Action) (protocol.Receipt, bool) {
		receipt := s.take(ctx, t, action)
		left, cancel := t.inTime(ctx)
		defer cancel()
		return receipt, left.Err() == nil
	})
	if err != nil {
		return nil, err
	}
	said, last := render.Style{}.Batch(batch.Receipts, batch.Skipped), batch.Last()
	if batch.Skipped > 0 && last.Outcome == protocol.Confirmed {
		said += ", for lack of time; send those in another call"
	}
	result := t.withPage(ctx, said, last, in.Brief)
	result.IsError = result.IsError || batch.Skipped > 0
	return result, nil
}

// take takes one action. If the person gets no form to answer, the agent is told at once, so that it can send them to the popup.
func (s *server) take(ctx context.Context, t *toolCall, action protocol.Action) protocol.Receipt {
	asking, giveUp := context.WithCancel(ctx)
	defer giveUp()
	params := api.ActParams{Action: action, Wait: t.show != nil, Env: s.Env}
	receipt, err := callAsking(asking, t, api.Act, params, giveUp)
	if unseen := asking.Err() != nil && ctx.Err() == nil; unseen && err == nil && receipt.Outcome == protocol.Refused {
		params.Wait = false
		receipt, err = api.Act.Call(ctx, t.client, params)
	}
	if err != nil {
		return api.FailedReceipt(action.Op, err)
	}
	return receipt
}

func (t *toolCall) withPage(ctx context.Context, said string, last protocol.Receipt, brief bool) *sdk.CallToolResult {
	if !brief && pageHelps(last) {
		said += "\n\n" + t.page(ctx)
	}
	result := text(said)
	result.IsError = last.Outcome != protocol.Confirmed
	return result
}

// pageHelps is false when nothing was sent and the page is not the cause.
func pageHelps(r protocol.Receipt) bool {
	switch r.Reason {
	case protocol.ReasonInvalid, protocol.ReasonOutOfScope, protocol.ReasonNotJudgedSafe, protocol.ReasonUnavailable:
		return r.Outcome != protocol.Refused
	default:
		return true
	}
}
