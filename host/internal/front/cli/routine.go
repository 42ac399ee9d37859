package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"errand/agent/routine"
	"errand/host/internal/front/render"
	"errand/host/internal/serve/api"
	"errand/protocol"
)

func (a *app) routineCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "routine",
		Short: "Save, replay, share, list, show and delete routines",
		Long: `A run that ends complete is remembered as a routine, and the same task from the
same page replays it with no model. Save one by name to run it with other values.`,
		Example: `  errand routine save 20261225-061500-k3fa rent
  errand routine run rent --set amount=950`,
	}
	cmd.AddCommand(a.routineRunCommand(), a.routineSaveCommand(), a.routineRecordCommand(), a.routineExportCommand(), a.routineImportCommand(), &cobra.Command{
		Use: "list", Short: "List the routines, named ones first", Example: examples("routine list"),
		Args: cobra.NoArgs, RunE: a.listRoutines,
	}, &cobra.Command{
		Use: "show NAME", Short: "Print a routine's task, values and steps", Example: examples("routine show rent"),
		Args: cobra.ExactArgs(1), ValidArgsFunction: completeFirst(routineNames), RunE: a.showRoutine,
	}, &cobra.Command{
		Use: "delete NAME", Short: "Delete a routine", Example: examples("routine delete rent"),
		Args: cobra.ExactArgs(1), ValidArgsFunction: completeFirst(routineNames), RunE: a.deleteRoutine,
	})
	return cmd
}

func keyValues(pairs []string) (map[string]string, error) {
	values := map[string]string{}
	for _, pair := range pairs {
		key, value, ok := strings.Cut(pair, "=")
		if !ok {
			return nil, protocol.ReasonInvalid.Errorf("--set takes key=value, not %.80q", pair)
		}
		values[key] = value
	}
	return values, nil
}

func (a *app) routineRunCommand() *cobra.Command {
	var params api.RunParams
	var pairs []string
	var list listFlags
	cmd := &cobra.Command{
		Use:   "run NAME",
		Short: "Replay a routine, once or for each row of a list",
		Long: `Replay a routine. It prints and exits as run does.

With --each, it runs for every row of a CSV file whose headings name the routine's values.
It asks once for all the rows, goes on past one that fails, and exits 0 only if all complete.
Started again, it repeats no row that was sent.`,
		Example:           examples("routine run rent --set amount=950", "routine run price --each items.csv --output prices.csv"),
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeFirst(routineNames),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if params.Values, err = keyValues(pairs); err != nil {
				return err
			}
			if params.List, err = list.read(cmd); err != nil {
				return err
			}
			params.Routine = args[0]
			return a.runTask(cmd.Context(), params)
		},
	}
	runFlags(cmd, &params)
	list.declare(cmd)
	cmd.Flags().StringArrayVar(&pairs, "set", nil, "use this `key=value` in place of the routine's own; repeat it for more")
	return forAnyone(cmd)
}

func (a *app) routineSaveCommand() *cobra.Command {
	var pairs []string
	var replace bool
	cmd := &cobra.Command{
		Use:   "save RUN_ID NAME",
		Short: "Save a complete run, or a copy of a routine, under a name",
		Long: `Save a complete run, or a copy of a routine, under a name. Each value that the
task gave for a field can then be set by the field's name. --set makes other
words of the task into values.`,
		Example:           "  errand routine save 20261225-061500-k3fa order-status --set order=1873",
		Args:              cobra.ExactArgs(2),
		ValidArgsFunction: completeFirst(runIDs),
		RunE: func(_ *cobra.Command, args []string) error {
			values, err := keyValues(pairs)
			if err != nil {
				return err
			}
			r, err := a.routineOf(args[0])
			if err != nil {
				return err
			}
			if r, err = r.Template(args[1], values); err != nil {
				return err
			}
			if err := a.routines().Add(r, replace); err != nil {
				return err
			}
			return a.print(r, "Saved. Replay it with: errand routine run "+render.RoutineCall(r))
		},
	}
	cmd.Flags().StringArrayVar(&pairs, "set", nil, "make these words of the task a value, as `key=words`; repeat it for more")
	cmd.Flags().BoolVar(&replace, "replace", false, "replace a routine of the same name")
	return cmd
}

// routineOf returns the routine that has the name, or that the run with that id was remembered as.
func (a *app) routineOf(from string) (routine.Routine, error) {
	if r, err := a.routines().Load(from); protocol.ReasonOf(err) != protocol.ReasonNotFound {
		return r, err
	}
	r, err := a.records().Read(from)
	switch run := r.Run; {
	case err != nil:
		return routine.Routine{}, err
	case run.Status != protocol.StatusComplete:
		return routine.Routine{}, protocol.ReasonUnsuitable.Errorf("run %s is %s, and only a complete run can be saved", from, run.Status)
	case run.Routine == "":
		return routine.Routine{}, protocol.ReasonUnsuitable.Errorf("run %s was not remembered, as a run is not if its task holds a password; store that with `errand secret set`, and name the secret in the task", from)
	}
	return a.routines().Load(r.Run.Routine)
}

func (a *app) listRoutines(*cobra.Command, []string) error {
	routines, err := a.routines().List()
	if err != nil {
		a.note("%v", err)
	}
	var rows [][]string
	for _, r := range routines {
		kind := "remembered"
		if r.Named {
			kind = "saved"
		}
		rows = append(rows, []string{r.Name, kind, render.Count(len(r.Steps), "step"), render.Line(r.Task, 70)})
	}
	return a.printList(map[string]any{"routines": routines}, rows, "There is no routine yet. A run that ends complete becomes one.")
}

func (a *app) showRoutine(_ *cobra.Command, args []string) error {
	r, err := a.routines().Load(args[0])
	if err != nil {
		return err
	}
	return a.print(r, render.Routine(r))
}

func (a *app) deleteRoutine(_ *cobra.Command, args []string) error {
	if err := a.routines().Delete(args[0]); err != nil {
		return err
	}
	if err := a.schedules().Forget(args[0]); err != nil {
		return err
	}
	return a.print(map[string]string{"deleted": args[0]}, "Deleted "+args[0]+".")
}
