package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"errand/host/internal/front/render"
	"errand/host/internal/serve/api"
	"errand/host/internal/serve/runs"
	"errand/protocol"
)

// A follower shows a run's progress, and keeps the run's last known state.
type follower struct {
	app    *app
	client api.Client
	ask    asker

	run       protocol.Run
	chooser   string
	checklist []protocol.Requirement
}

func (f *follower) show(p api.RunProgress) {
	s := style(f.app.stderr)
	f.run.ID, f.run.Chooser = p.Run, p.Chooser
	if p.Chooser != f.chooser {
		f.chooser = p.Chooser
		f.app.note("%s", s.Faint("run "+p.Run+", chooser "+render.Text(p.Chooser)))
	}
	if len(p.Checklist) > 0 && !slices.Equal(p.Checklist, f.checklist) {
		f.checklist = p.Checklist
		f.app.note("    %s", s.Faint(render.Checklist(p.Checklist)))
	}
	if p.Step != nil {
		f.run.Steps = append(f.run.Steps, *p.Step)
		f.app.note("%s", s.StepOf(p.Number, p.Rows, *p.Step))
	}
}

// followToEnd takes the result of a call and, if there is someone to ask, follows the run
// through its pauses. With an error it returns the last state that it had.
func (f *follower) followToEnd(ctx context.Context, run protocol.Run, err error) (protocol.Run, error) {
	for err == nil {
		if f.run = run; run.Pause == nil || f.ask == nil {
			break
		}
		id, pause, s := run.ID, *run.Pause, style(f.app.stderr)
		f.app.note("\n%s: %s", s.Warn(string(run.Status)), s.Pause(pause))
		run, err = api.FollowPast(ctx, f.client, run, func(ctx context.Context) { f.answer(ctx, id, pause) }, f.show)
	}
	return f.run, err
}

func (f *follower) answer(ctx context.Context, id string, pause protocol.Pause) {
	for {
		reply, ok := f.ask(ctx, pause)
		if !ok {
			return
		}
		reply.Run, reply.Pause = id, pause.ID
		_, err := api.RunAnswer.Call(ctx, f.client, reply)
		if protocol.ReasonOf(err) != protocol.ReasonInvalid {
			return // following the run tells what came of it
		}
		f.app.note("%s", render.Text(err.Error()))
	}
}

// finish prints a run and exits with its status. An error that kept the run
// from starting, or from being followed, is printed as a run too.
func (a *app) finish(run protocol.Run, err error) error {
	switch protocol.ReasonOf(err) {
	case "":
	case protocol.ReasonInvalid, protocol.ReasonNotFound, protocol.ReasonUnsuitable:
		return err
	default:
		if run = runs.Failed(run, err); errors.Is(err, api.ErrNoReply) {
			run.Proof = protocol.Proof{} // it is out of date
			run.Reason += ". The run may have gone further than is shown here: `errand runs` has its record"
		}
	}
	if err := a.print(run, style(a.stdout).Run(run)+a.nextStep(run)); err != nil {
		return err
	}
	return exitForStatus(run.Status)
}

// nextStep says how to answer a paused run.
func (a *app) nextStep(run protocol.Run) string {
	if run.Pause == nil {
		return ""
	}
	answer := fmt.Sprintf("errand %s %s", runs.VerbFor(run.Pause.Need), run.ID)
	if run.Pause.Need == protocol.NeedValue {
		answer += " --value TEXT"
	}
	until := run.Pause.Expires.Local().Format("15:04")
	if a.caller == api.Remote && runs.VerbFor(run.Pause.Need) == runs.Approve {
		return fmt.Sprintf("\nOnly the person can approve, in the popup, until %s. `errand follow %s` waits for the result.", until, run.ID)
	}
	return fmt.Sprintf("\nThe run waits until %s for `%s` or `errand deny %s`, or for the popup.", until, answer, run.ID)
}
