package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"errand/agent/routine"
	"errand/host/internal/front/render"
	"errand/host/internal/serve/api"
	"errand/host/internal/serve/runs"
	"errand/host/internal/state/site"
	"errand/protocol"
)

func (s *server) addRunTools(to *sdk.Server) {
	addTool(s, to, &sdk.Tool{
		Name: "run",
		Description: "Hand errand a whole task in plain words, or a routine. It ends complete only with evidence quoted from the page. " +
			"It pauses for the person before anything that cannot be undone and at a sign-in, and for you when it lacks a value.",
	}, s.run)
	addTool(s, to, &sdk.Tool{
		Name: "resume",
		Description: "Go on with a paused run: give it the value that it asked for, say that the person has signed in, " +
			"or wait for them to approve. It cannot approve.",
	}, resume)
	sdk.AddTool(to, &sdk.Tool{
		Name: "routines", Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true},
		Description: "List the tasks that the person saved by name, with the {{values}} that each takes. " +
			"Replay one with run, which is quick and needs no model.",
	}, s.routines)
}

// routines leaves out the runs that are merely remembered, and the default
// values, which are the person's own history.
func (s *server) routines(context.Context, *sdk.CallToolRequest, api.None) (*sdk.CallToolResult, any, error) {
	const maxTask = 400
	all, err := routine.Dir(s.Home.Routines()).List()
	var lines []string
	for _, r := range all {
		if r.Named {
			lines = append(lines, fmt.Sprintf("%s on %s: %s, values %v", r.Name, site.Of(r.Start), render.Quote(r.Task, maxTask), r.Keys()))
		}
	}
	if err != nil {
		lines = append(lines, "some routines cannot be read; the person can see why with `errand routine list`")
	}
	return text(cmp.Or(strings.Join(lines, "\n"), "no saved routines")), nil, nil
}

type runInput struct {
	Task    string            `json:"task,omitempty" jsonschema:"what to do or find out, and how the page will show that it is done"`
	Start   string            `json:"start,omitempty" jsonschema:"the address to begin at; if left out, this session's current page"`
	Schema  map[string]any    `json:"schema,omitempty" jsonschema:"a JSON Schema for data to return, each value backed by a quote"`
	Routine string            `json:"routine,omitempty" jsonschema:"in place of task, the name of a routine to replay"`
	Values  map[string]string `json:"values,omitempty" jsonschema:"values for the routine's parameters"`
}

func (s *server) run(ctx context.Context, t toolCall, in runInput) (result *sdk.CallToolResult, err error) {
	params := api.RunParams{Task: in.Task, Start: api.Address(in.Start), Routine: in.Routine, Values: in.Values, Env: s.Env}
	if in.Schema != nil {
		if params.Schema, err = json.Marshal(in.Schema); err != nil {
			return nil, err
		}
	}
	run, err := api.Stream(ctx, t.client, api.RunStart, params, t.steps(ctx))
	return t.finish(ctx, run, err)
}

type resumeInput struct {
	Run   string `json:"run" jsonschema:"the run's id"`
	Value string `json:"value,omitempty" jsonschema:"the value that the run asked for"`
	Stop  bool   `json:"stop,omitempty" jsonschema:"end the run instead"`
}

func resume(ctx context.Context, t toolCall, in resumeInput) (*sdk.CallToolResult, error) {
	if in.Stop {
		run, err := api.RunStop.Call(ctx, t.client, api.RunID{Run: in.Run})
		return text(render.Style{}.Run(run)), err
	}
	// The person may have answered in the popup, so the run can be anywhere by now.
	run, err := api.RunGet.Call(ctx, t.client, api.RunID{Run: in.Run})
	if err != nil {
		return nil, err
	}
	if run.Pause != nil && runs.VerbFor(run.Pause.Need) == runs.Resume {
		_, err = api.RunAnswer.Call(ctx, t.client, runs.Reply{Run: in.Run, Verb: runs.Resume, Value: in.Value})
		if err != nil && protocol.ReasonOf(err) != protocol.ReasonStale {
			return nil, err
		}
	}
	run, err = api.Stream(ctx, t.client, api.RunFollow, api.FollowParams{Run: in.Run, Watching: true}, t.steps(ctx))
	return t.finish(ctx, run, err)
}

func (t toolCall) steps(ctx context.Context) func(api.RunProgress) {
	return func(p api.RunProgress) {
		if p.Step != nil {
			t.progress(ctx, p.Number, render.Style{}.Step(p.Number, *p.Step))
		}
	}
}

// finish takes a run through the approvals that the client can ask the person
// for, and says where it then stands.
func (t toolCall) finish(ctx context.Context, run protocol.Run, err error) (*sdk.CallToolResult, error) {
	for err == nil && run.Pause != nil && runs.VerbFor(run.Pause.Need) == runs.Approve && t.canElicit() {
		paused := run
		run, err = api.FollowPast(ctx, t.client, paused, func(ctx context.Context) { t.askApproval(ctx, paused) }, t.steps(ctx))
	}
	if err != nil {
		return nil, err
	}
	result := text(render.Style{}.Run(run) + advice(run.Pause))
	result.IsError = run.Status != protocol.StatusComplete && run.Pause == nil
	return result, nil
}

func advice(pause *protocol.Pause) string {
	switch {
	case pause == nil:
		return ""
	case pause.Need == protocol.NeedValue:
		return "\nCall resume with the value. Ask the person if you do not know it."
	case runs.VerbFor(pause.Need) == runs.Approve:
		return "\nOnly the person can approve, in errand's popup. Tell them, then call resume, which waits for their answer."
	default:
		return "\nThe person must do this in the tab that errand is showing them. Tell them, and call resume when they have."
	}
}
