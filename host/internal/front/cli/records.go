package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"errand/agent/record"
	"errand/host/internal/front/render"
	"errand/host/internal/front/report"
	"errand/protocol"
)

func (a *app) runsCommand() *cobra.Command {
	var limit int
	cmd := &cobra.Command{
		Use:               "runs [RUN_ID]",
		Short:             "List the recorded runs, or print one with its steps",
		Example:           "  errand runs\n  errand runs 20261225-061500-k3fa --json",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFirst(runIDs),
		RunE: func(_ *cobra.Command, args []string) error {
			switch {
			case limit < 0:
				return protocol.ReasonInvalid.Errorf("--limit cannot be negative; 0 lists every run")
			case len(args) == 1:
				return a.showRun(args[0])
			}
			return a.listRuns(limit)
		},
	}
	cmd.Flags().IntVar(&limit, "limit", 20, "list the newest `n`; 0 lists all")
	return cmd
}

func (a *app) listRuns(limit int) error {
	runs, err := a.records().List(limit)
	if err != nil {
		return err
	}
	var rows [][]string
	for _, run := range runs {
		rows = append(rows, []string{run.ID, run.Started.Local().Format("Jan _2 15:04"), string(run.Status), render.Count(len(run.Steps), "step"), render.Line(scheduledMark(run)+run.Task, 70)})
	}
	return a.printList(map[string]any{"runs": runs}, rows, "No run is recorded yet.")
}

func (a *app) showRun(id string) error {
	r, err := a.records().Read(id)
	if err != nil {
		return err
	}
	lines := []string{render.Line(r.Run.Task, 300)}
	for i, step := range r.Run.Steps {
		step.Choices = nil
		lines = append(lines, style(a.stdout).Step(i+1, step))
	}
	return a.print(r.Run, strings.Join(append(lines, style(a.stdout).Run(r.Run)), "\n"))
}

func (a *app) explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "explain RUN_ID TEXT",
		Short:             "Say whether a run was offered a control, and what became of it",
		Example:           `  errand explain 20261225-061500-k3fa "cancel subscription"`,
		Args:              cobra.MinimumNArgs(2),
		ValidArgsFunction: completeFirst(runIDs),
		RunE: func(_ *cobra.Command, args []string) error {
			text := strings.TrimSpace(strings.Join(args[1:], " "))
			if text == "" {
				return protocol.ReasonInvalid.Errorf("give some words of the control's name")
			}
			r, err := a.records().Read(args[0])
			if err != nil {
				return err
			}
			e := r.Explain(text)
			finding := map[string]string{record.Picked: "was offered and picked", record.NotPicked: "was offered and not picked", record.NeverOffered: "was never offered"}
			lines := []string{fmt.Sprintf("%s %s.", render.Quote(text, 80), finding[e.Finding])}
			for _, reason := range e.Reasons {
				lines = append(lines, "  "+render.Line(reason, 300))
			}
			return a.print(e, strings.Join(append(lines, e.Advice), "\n"))
		},
	}
}

func (a *app) reportCommand() *cobra.Command {
	var output string
	cmd := runIDCommand("report", "Write one HTML page that replays a run", func(_ context.Context, id string) error {
		page, err := report.HTML(a.records(), id)
		if err != nil {
			return err
		}
		path, err := filepath.Abs(cmp.Or(output, "errand-"+id+".html"))
		if err == nil {
			err = os.WriteFile(path, page, 0o600)
		}
		if err != nil {
			return fmt.Errorf("cannot write the report: %w", err)
		}
		return a.print(map[string]string{"path": path}, path)
	})
	cmd.Long = cmd.Short + ". It holds pictures of your signed-in pages, so read it before you share it."
	cmd.Example += " --output run.html"
	cmd.Flags().StringVar(&output, "output", "", "write to this `file`, and not errand-RUN_ID.html")
	return cmd
}
