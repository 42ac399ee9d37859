package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"errand/agent/routine"
	"errand/host/internal/front/render"
	"errand/host/internal/serve/runs"
	"errand/protocol"
)

func (a *app) routineExportCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "export NAME",
		Short: "Print a routine as a file for someone else",
		Long: `Print a routine as a file for someone else. It holds no secret, consent or approval.
It does hold the task, its values and the lines that proved it, so read it before you share it.`,
		Example:           examples("routine export rent > rent.json"),
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeFirst(routineNames),
		RunE: func(_ *cobra.Command, args []string) error {
			r, err := a.routines().Load(args[0])
			if err != nil {
				return err
			}
			file, err := r.Export()
			if err != nil {
				return err
			}
			// It quotes pages, and may go to a terminal.
			escaped, err := render.JSON(json.RawMessage(file))
			var text bytes.Buffer
			if err := cmp.Or(err, json.Indent(&text, []byte(escaped), "", "  ")); err != nil {
				return err
			}
			return a.print(json.RawMessage(file), text.String())
		},
	}
}

func (a *app) routineImportCommand() *cobra.Command {
	var name string
	var replace, dryRun bool
	cmd := &cobra.Command{
		Use:   "import FILE",
		Short: "Show a routine from a file, and save it",
		Long: `Show a routine from a file, and save it. On a terminal, it asks first. The routine
brings no secret, consent or approval with it, and may upload only files that you give it.`,
		Example: examples("routine import rent.json", "routine import rent.json --name flat", "routine import rent.json --dry-run"),
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			r, err := readRoutine(args[0])
			if err != nil {
				return err
			}
			if r.Name = cmp.Or(name, r.Name); dryRun {
				return a.print(r, render.Routine(r))
			}
			a.note("%s", render.Routine(r))
			if !a.agrees(cmd.Context()) {
				return protocol.ReasonCancelled.Errorf("the routine was not saved")
			}
			if err := a.routines().Add(r, replace); err != nil {
				return err
			}
			return a.print(r, "Saved. Replay it with: errand routine run "+render.RoutineCall(r))
		},
	}
	cmd.Flags().StringVar(&name, "name", "", "save it under this `name`, and not its own")
	cmd.Flags().BoolVar(&replace, "replace", false, "replace a routine of the same name")
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "only show it")
	return cmd
}

// readRoutine reads a routine to import. One with no name takes its file's.
func readRoutine(path string) (routine.Routine, error) {
	f, err := os.Open(path)
	if err != nil {
		return routine.Routine{}, protocol.ReasonInvalid.Errorf("cannot read the routine: %v", err)
	}
	defer f.Close()
	r, err := routine.Import(f)
	if err != nil {
		return r, protocol.ReasonInvalid.Errorf("%s: %v", path, err)
	}
	r.Name = cmp.Or(r.Name, strings.ToLower(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))))
	return r, nil
}

// agrees asks the person at the terminal about what was just shown. With nobody there, the command itself is the yes.
func (a *app) agrees(ctx context.Context) bool {
	ask := a.terminalAsker()
	if ask == nil {
		return true
	}
	reply, _ := ask(ctx, protocol.Pause{Need: protocol.NeedApproval})
	return reply.Verb == runs.Approve
}
