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
	return a.answerCommand(&runs.Reply{Verb: runs.Approve}, "Approve the one action that a run stopped at, and follow the run")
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

func (a *app) answerCommand(reply *runs.Reply, short string) *cobra.Command {
	return &cobra.Command{
		Use:               string(reply.Verb) + " RUN_ID",
		Short:             short,
		Example:           "  errand " + string(reply.Verb) + " 20261225-061500-k3fa",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeFirst(runIDs),
		RunE: func(cmd *cobra.Command, args []string) error {
			reply.Run = args[0]
			return a.finish(a.answerRun(cmd.Context(), *reply))
		},
	}
}

func (a *app) answerRun(ctx context.Context, reply runs.Reply) (protocol.Run, error) {
	unknown := runs.Blank(agent.Config{ID: reply.Run})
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
	return f.from(ctx, run, err)
}

func (a *app) stopCommand() *cobra.Command {
	return forAnyone(&cobra.Command{
		Use:               "stop RUN_ID",
		Short:             "End a run now, and give its tabs back",
		Example:           "  errand stop 20261225-061500-k3fa",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeFirst(runIDs),
		RunE: func(cmd *cobra.Command, args []string) error {
			client, err := a.clientWith(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			run, err := api.RunStop.Call(cmd.Context(), client, api.RunID{Run: args[0]})
			if err != nil {
				return err
			}
			return a.print(run, style(a.stdout).Run(run))
		},
	})
}

func (a *app) followCommand() *cobra.Command {
	return forAnyone(&cobra.Command{
		Use:               "follow RUN_ID",
		Short:             "Wait for a run to end or to ask something new, and print it",
		Long:              "Wait for a run to end or to ask something new, and print it as run does. Ctrl-C leaves the run alone.",
		Example:           "  errand follow 20261225-061500-k3fa",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeFirst(runIDs),
		RunE: func(cmd *cobra.Command, args []string) error {
			client, err := a.clientWith(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			f := &follower{app: a, client: client}
			run, err := api.Stream(cmd.Context(), client, api.RunFollow, api.FollowParams{Run: args[0], Watching: true}, f.show)
			if err != nil {
				return err
			}
			return a.finish(run, nil)
		},
	})
}

// clientWith returns a client of the browser that has the run. Among several,
// the run's id says which as surely as --browser does.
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
