package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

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
			"It pauses for the person before anything that cannot be undone and at a sign-in, and for you when it lacks a value. " +
			"If it answers running, or the call times out, the run goes on: call resume.",
	}, s.run)
	addTool(s, to, &sdk.Tool{
		Name: "resume",
		Description: "Wait for a run, or go on with a paused one: give it the value that it asked for, say that the person has signed in, " +
			"or wait for them to approve. It cannot approve.",
	}, s.resume)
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
	Task     string            `json:"task,omitempty" jsonschema:"what to do or find out, and how the page will show that it is done"`
	Start    string            `json:"start,omitempty" jsonschema:"the address to begin at; if left out, this session's current page"`
	Schema   map[string]any    `json:"schema,omitempty" jsonschema:"a JSON Schema for data to return, each value backed by a quote"`
	Routine  string            `json:"routine,omitempty" jsonschema:"in place of task, the name of a routine to replay"`
	Values   map[string]string `json:"values,omitempty" jsonschema:"values for the routine's parameters"`
	ReadOnly bool              `json:"read_only,omitempty" jsonschema:"send nothing that changes state"`
}

func (s *server) run(ctx context.Context, t *toolCall, in runInput) (result *sdk.CallToolResult, err error) {
	params := api.RunParams{Task: in.Task, Start: api.Address(in.Start), Routine: in.Routine, Values: in.Values, ReadOnly: in.ReadOnly, Env: s.Env, Detached: true}
	if in.Schema != nil {
		if params.Schema, err = json.Marshal(in.Schema); err != nil {
			return nil, err
		}
	}
	// The id has to come even if the call ends meanwhile, or the run could be neither found nor stopped.
	regardless := context.WithoutCancel(ctx)
	id, again, err := s.runs.start(in, func() (protocol.Run, error) { return api.RunStart.Call(regardless, t.client, params) })
	if err != nil {
		return nil, err
	}
	run, err := s.follow(ctx, t, api.FollowParams{Run: id})
	if ctx.Err() != nil && !timedOut(ctx) {
		return s.stop(regardless, t, id)
	}
	if result = outcome(run); again {
		result.Content = append(result.Content, &sdk.TextContent{Text: "This is the run that an earlier call with these arguments began. No second one was started."})
	}
	return result, err
}

type resumeInput struct {
	Run   string `json:"run,omitempty" jsonschema:"the run's id; the last run if left out"`
	Value string `json:"value,omitempty" jsonschema:"the value that the run asked for"`
	Stop  bool   `json:"stop,omitempty" jsonschema:"end the run instead"`
}

func (s *server) resume(ctx context.Context, t *toolCall, in resumeInput) (*sdk.CallToolResult, error) {
	known, ours := s.runs.find(in.Run)
	switch {
	case known.id == "":
		return nil, protocol.ReasonNotFound.Errorf("no run has been started; give a run's id, or call run")
	case in.Stop:
		return s.stop(ctx, t, known.id)
	}
	// The person may have answered in the popup, so the run can be anywhere by now.
	run, err := api.RunGet.Call(ctx, t.client, api.RunID{Run: known.id})
	if err != nil {
		return nil, err
	}
	if !ours && run.Pause != nil {
		known.told = run.Pause.ID
	}
	// A pause that came between two calls is news to the agent, and this call is no answer to it.
	if p := run.Pause; p != nil && p.ID == known.told && runs.VerbFor(p.Need) == runs.Resume {
		_, err = api.RunAnswer.Call(ctx, t.client, runs.Reply{Run: run.ID, Pause: p.ID, Verb: runs.Resume, Value: in.Value})
		if err != nil && protocol.ReasonOf(err) != protocol.ReasonStale {
			return nil, err
		}
	}
	run, err = s.follow(ctx, t, api.FollowParams{Run: run.ID, Past: known.told, Steps: len(run.Steps)})
	return outcome(run), err
}

func (s *server) stop(ctx context.Context, t *toolCall, id string) (*sdk.CallToolResult, error) {
	run, err := api.RunStop.Call(ctx, t.client, api.RunID{Run: id})
	s.runs.tell(protocol.Run{ID: id})
	return text(render.Style{}.Run(run)), err
}

// follow takes a run through the approvals that the client can ask the person for. It
// returns when the run ends, when it needs something else, or when the call's time is up.
func (s *server) follow(ctx context.Context, t *toolCall, from api.FollowParams) (protocol.Run, error) {
	s.runs.tell(protocol.Run{ID: from.Run, Status: protocol.StatusRunning})
	for from.Detached = true; ; {
		run, err := t.awaitRun(ctx, from)
		asks := err == nil && run.Pause != nil && run.Pause.ID != from.Past && runs.VerbFor(run.Pause.Need) == runs.Approve
		if asks && t.show != nil && t.askApproval(ctx, run) {
			from.Past, from.Steps = run.Pause.ID, len(run.Steps)
			continue
		}
		if ctx.Err() == nil {
			run.ID = from.Run // a run that was lost with its host is over too
			s.runs.tell(run)
		}
		return run, err
	}
}

func (t *toolCall) awaitRun(ctx context.Context, from api.FollowParams) (protocol.Run, error) {
	waiting, cancel := t.inTime(ctx)
	defer cancel()
	run, err := api.Stream(waiting, t.client, api.RunFollow, from, func(p api.RunProgress) {
		if p.Step != nil {
			t.progress(ctx, p.Number, render.Style{}.Step(p.Number, *p.Step))
		}
	})
	if err != nil && waiting.Err() != nil {
		return api.RunGet.Call(ctx, t.client, api.RunID{Run: from.Run})
	}
	return run, err
}

// outcome says where a run stands, and what the agent can do about it.
func outcome(run protocol.Run) *sdk.CallToolResult {
	if run.Status == protocol.StatusRunning {
		run.Usage.Millis = time.Since(run.Started).Milliseconds()
	}
	said := render.Style{}.Run(run)
	switch pause := run.Pause; {
	case run.Status == protocol.StatusRunning:
		return text(said + "\nThe run goes on. Call resume to wait for it.")
	case pause == nil:
		result := text(said)
		result.IsError = run.Status != protocol.StatusComplete
		return result
	case pause.Need == protocol.NeedValue:
		return text(said + "\nCall resume with the value. Ask the person if you do not know it.")
	case runs.VerbFor(pause.Need) == runs.Approve:
		return text(said + "\nOnly the person can approve, in errand's popup. Tell them, then call resume, which waits for their answer.")
	default:
		return text(said + "\nThe person must do this in the tab that errand is showing them. Tell them, and call resume when they have.")
	}
}
