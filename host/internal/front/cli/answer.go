package cli

import (
	"context"

	"github.com/spf13/cobra"

	"errand/agent"
	"errand/host/internal/serve/api"
	"errand/host/internal/serve/runs"
	"errand/protocol"
)

func (a *app) approveCommand() *cobra.Command {
	reply := &runs.Reply{Verb: runs.Approve}
	cmd := a.answerCommand(reply, "Approve the one action that a run stopped at, and follow the run")
	cmd.Flags().BoolVar(&reply.Always, "always", false, "do not ask again for this action on this site")
	return cmd
}

func (a *app) denyCommand() *cobra.Command {
	return forAnyone(a.answerCommand(&runs.Reply{Verb: runs.Deny}, "Refuse what a run asks for, which ends it"))
}

func (a *app) resumeCommand() *cobra.Command {
	reply := &runs.Reply{Verb: runs.Resume}
	cmd := a.answerCommand(reply, "Go on after signing in, or give a run the value that it asked for")
	cmd.Example += "\n  errand resume 20261225-061500-k3fa --value 'seat 14C'"
	cmd.Flags().StringVar(&reply.Value, "value", "", "the `text` that the run asked for")
	return forAnyone(cmd)
}

// runIDCommand makes a command whose one argument is a run's id.
func runIDCommand(name, short string, run func(ctx context.Context, id string) error) *cobra.Command {
	return &cobra.Command{
		Use:               name + " RUN_ID",
		Short:             short,
		Example:           examples(name + " 20261225-061500-k3fa"),
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeFirst(runIDs),
		RunE:              func(cmd *cobra.Command, args []string) error { return run(cmd.Context(), args[0]) },
	}
}

func (a *app) answerCommand(reply *runs.Reply, short string) *cobra.Command {
	return runIDCommand(string(reply.Verb), short, func(ctx context.Context, id string) error {
		reply.Run = id
		return a.finish(a.answerRun(ctx, *reply))
	})
}

func (a *app) answerRun(ctx context.Context, reply runs.Reply) (protocol.Run, error) {
	unknown := runs.Blank(runs.Config{Config: agent.Config{ID: reply.Run}})
	client, err := a.clientWith(ctx, reply.Run)
	if err != nil {
		return unknown, err
	}
	f := &follower{app: a, client: client, ask: a.terminalAsker(), run: unknown}
	next := api.FollowParams{Run: reply.Run}
	switch paused, err := api.RunAnswer.Call(ctx, client, reply); protocol.ReasonOf(err) {
	case "":
		f.run, next.Steps = paused, len(paused.Steps)
	case protocol.ReasonStale:
		a.note("Nothing was answered: %v.", err)
	default:
		return unknown, err
	}
	run, err := api.Stream(ctx, client, api.RunFollow, next, f.show)
	return f.followToEnd(ctx, run, err)
}

func (a *app) stopCommand() *cobra.Command {
	return forAnyone(runIDCommand("stop", "End a run now, and give its tabs back", func(ctx context.Context, id string) error {
		client, err := a.clientWith(ctx, id)
		if err != nil {
			return err
		}
		run, err := api.RunStop.Call(ctx, client, api.RunID{Run: id})
		if err != nil {
			return err
		}
		return a.print(run, style(a.stdout).Run(run))
	}))
}

func (a *app) followCommand() *cobra.Command {
	cmd := runIDCommand("follow", "Wait for a run to end or to ask something new, and print it", func(ctx context.Context, id string) error {
		client, err := a.clientWith(ctx, id)
		if err != nil {
			return err
		}
		f := &follower{app: a, client: client}
		run, err := api.Stream(ctx, client, api.RunFollow, api.FollowParams{Run: id, Watching: true}, f.show)
		if err != nil {
			return err
		}
		return a.finish(run, nil)
	})
	cmd.Long = cmd.Short + " as run does. Ctrl-C leaves the run alone."
	return forAnyone(cmd)
}

// clientWith returns a client of the browser that has the run. Among several,
// it asks each for the run's id.
func (a *app) clientWith(ctx context.Context, run string) (api.Client, error) {
	client, err := a.client()
	if protocol.ReasonOf(err) != protocol.ReasonInvalid {
		return client, err
	}
	hosts, err := api.Hosts(a.home)
	for _, client.Host = range hosts {
		if _, err = api.RunGet.Call(ctx, client, api.RunID{Run: run}); err == nil {
			break
		}
	}
	return client, err
}
