package cli

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"errand/agent"
	"errand/host/internal/serve/api"
	"errand/host/internal/serve/runs"
	"errand/host/internal/state/config"
	"errand/protocol"
)

func (a *app) runCommand() *cobra.Command {
	var params api.RunParams
	var schema string
	cmd := &cobra.Command{
		Use:   "run TASK",
		Short: "Carry out a task and prove the result",
		Long: `Carry out a task in an Agent Window and prove the result with quotes from the page.

The run stops before anything that cannot be undone. On a terminal it asks there.
Otherwise it exits with code 3 and waits for "errand approve" or the popup.`,
		Example: `  errand run "find the date of my last invoice" --start https://example.com/account
  errand run "cancel the subscription and confirm the page says cancelled" --tab 1204 --authorize
  errand run "list my open orders" --start https://example.com/orders --schema orders.json --json`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			params.Task = strings.Join(args, " ")
			if cmd.Flags().Changed("schema") {
				if params.Schema, err = readSchema(schema); err != nil {
					return err
				}
			}
			return a.runTask(cmd.Context(), params)
		},
	}
	runFlags(cmd, &params)
	cmd.Flags().StringVar(&schema, "schema", "", "return data that fits the JSON Schema in this `file`")
	cmd.Flags().BoolVar(&params.Fresh, "fresh", false, "decide every step anew, even if the task is remembered")
	return forAnyone(cmd)
}

// runFlags declares the flags of every command that starts a run.
func runFlags(cmd *cobra.Command, p *api.RunParams) {
	flags := cmd.Flags()
	flags.StringVar(&p.Start, "start", "", "begin at this `url`")
	flags.IntVar((*int)(&p.Tab), "tab", 0, "borrow your tab with this `id`, and begin there")
	flags.BoolVar(&p.Authorize, "authorize", false, "take, without asking, the irreversible actions that the task asks for")
	flags.BoolVar(&p.ReadOnly, "read-only", false, "send nothing that changes state; a run that needs to ends blocked")
	flags.BoolVar(&p.Show, "show", false, "bring the run's window to the front, to watch it work")
	flags.BoolVar(&p.StepChoices, "step-choices", false, "list the controls offered at each step, with the pick marked")
	flags.StringVar(&p.Output, "output", "", "write the data, or a list's results, to this `file`, which ends in .csv or .json")
	flags.StringArrayVar(&p.Files, "file", nil, "let the run read or upload the file, or upload the folder, at this `path`; repeat it for more")
	flags.IntVar(&p.MaxSteps, "max-steps", 0, "stop after `n` steps")
	flags.DurationVar(&p.MaxTime, "max-time", 0, "stop after this `time`, such as 90s or 5m, not counting pauses")
	flags.IntVar(&p.MaxTokens, "max-tokens", 0, "stop after `n` model tokens")
	flags.IntVar(&p.MaxControls, "max-controls", 0, "offer at most `n` controls at each step")
	cmd.MarkFlagsMutuallyExclusive("start", "tab")
}

// runTask starts a run, follows it, and prints how it went.
func (a *app) runTask(ctx context.Context, params api.RunParams) (err error) {
	if params.Files, err = absoluteFiles(params.Files); err != nil {
		return protocol.ReasonInvalid.Errorf("%v", err)
	}
	if err := placeOutput(&params); err != nil {
		return err
	}
	return a.finish(a.startRun(ctx, params, a.terminalAsker()))
}

// startRun returns when the run ends, or pauses and ask is nil.
func (a *app) startRun(ctx context.Context, params api.RunParams, ask asker) (protocol.Run, error) {
	params.Start = api.Address(params.Start)
	params.Env = config.ReadEnv(os.Getenv)
	run := runs.Blank(runs.Config{Config: params.Config()})
	if err := params.Config().Check(); err != nil {
		return run, err
	}
	client, err := a.client()
	if err != nil {
		return run, err
	}
	f := &follower{app: a, client: client, ask: ask, run: run}
	run, err = api.Stream(ctx, client, params.Method(), params, f.show)
	return f.followToEnd(ctx, run, err)
}

func readSchema(path string) (json.RawMessage, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, protocol.ReasonInvalid.Errorf("cannot read the schema: %v", err)
	}
	defer f.Close()
	const mostBytes = 2*agent.MaxSchema + 2 // as UTF-16, with its mark
	data, err := io.ReadAll(io.LimitReader(f, mostBytes+1))
	if err != nil {
		return nil, protocol.ReasonInvalid.Errorf("cannot read the schema: %v", err)
	}
	if len(data) > mostBytes {
		return nil, protocol.ReasonInvalid.Errorf("%s is larger than the limit of %d KiB for a schema", path, agent.MaxSchema>>10)
	}
	schema, err := config.JSON(data)
	if err != nil {
		return nil, protocol.ReasonInvalid.Errorf("%s, %v", path, err)
	}
	return schema, nil
}
