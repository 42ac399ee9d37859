package cli

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"errand/host/internal/front/render"
	"errand/host/internal/serve/api"
	"errand/host/internal/serve/schedule"
	"errand/host/internal/state/home"
	"errand/internal/seq"
	"errand/protocol"
)

func (a *app) scheduleCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "schedule",
		Short: "Run routines at set times",
		Long: `A schedule runs a routine by local time, while the browser is open. A missed run
is made up once, when the browser next starts or the computer wakes. The result
is a notification, and anything that cannot be undone waits for your approval.`,
		Example: examples(`schedule add rent --cron "0 9 1 * *"`, "schedule list"),
	}
	cmd.AddCommand(a.scheduleAddCommand(), &cobra.Command{
		Use: "list", Short: "List the schedules, with their next and last runs", Example: examples("schedule list"),
		Args: cobra.NoArgs, RunE: a.listSchedules,
	}, &cobra.Command{
		Use: "delete NAME", Short: "Delete a routine's schedule, and keep the routine", Example: examples("schedule delete rent"),
		Args: cobra.ExactArgs(1), ValidArgsFunction: completeFirst(scheduleNames), RunE: a.deleteSchedule,
	})
	return cmd
}

func (a *app) scheduleAddCommand() *cobra.Command {
	var s schedule.Schedule
	var pairs []string
	var replace bool
	cmd := &cobra.Command{
		Use:   "add NAME --cron LINE",
		Short: "Run the routine of that name at the times of a cron line",
		Example: examples(`schedule add rent --cron "0 9 1 * *" --set amount=950`,
			`schedule add parcel --cron "0 8-18 * * MON-FRI" --when-changed`),
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeFirst(routineNames),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if s.Values, err = keyValues(pairs); err != nil {
				return err
			}
			if s.Browser, err = a.browserForSchedule(); err != nil {
				return err
			}
			s.Routine = args[0]
			if s, err = a.schedules().Add(s, replace); err != nil {
				return err
			}
			a.announceSchedules(cmd.Context())
			return a.print(viewSchedule(s), fmt.Sprintf("Scheduled. %s next runs on %s, in %s.", s.Routine, moment(s.Next()), browserOf(s)))
		},
	}
	flags := cmd.Flags()
	flags.StringVar((*string)(&s.Cron), "cron", "", "the times, as a `line` of minute, hour, day, month and weekday")
	flags.StringArrayVar(&pairs, "set", nil, "use this `key=value` in place of the routine's own; repeat it for more")
	flags.BoolVar(&s.WhenChanged, "when-changed", false, "for a look-up, notify only when the result differs from the last")
	flags.BoolVar(&replace, "replace", false, "replace the routine's schedule, if it has one")
	_ = cmd.MarkFlagRequired("cron") // it fails only for an unknown flag
	return cmd
}

// browserForSchedule names the browser whose logins a schedule will use. With none connected or named, any will do.
func (a *app) browserForSchedule() (string, error) {
	host, err := api.Find(a.home, a.browser)
	if a.browser == "" && protocol.ReasonOf(err) == protocol.ReasonUnavailable {
		return "", nil
	}
	return host.Name, err
}

// announceSchedules tells the hosts of a change. One that does not hear of it reads it within a minute.
func (a *app) announceSchedules(ctx context.Context) {
	hosts, _ := api.Hosts(a.home)
	for _, host := range hosts {
		_, _ = api.SchedulesChanged.Call(ctx, api.Client{Host: host, Caller: a.caller}, api.None{})
	}
}

// A scheduleView is a schedule without its bookkeeping.
type scheduleView struct {
	Name        string            `json:"name"`
	Cron        schedule.Cron     `json:"cron"`
	Values      map[string]string `json:"values,omitempty"`
	WhenChanged bool              `json:"when_changed"`
	Browser     string            `json:"browser,omitempty"`
	Next        time.Time         `json:"next"`
	Running     string            `json:"running,omitempty"`
	Last        schedule.Outcome  `json:"last,omitzero"`
}

func viewSchedule(s schedule.Schedule) scheduleView {
	return scheduleView{
		Name: s.Routine, Cron: s.Cron, Values: s.Values, WhenChanged: s.WhenChanged, Browser: s.Browser,
		Next: s.Next(), Running: s.Running, Last: s.Last,
	}
}

func (a *app) listSchedules(*cobra.Command, []string) error {
	all, err := a.schedules().List()
	if err != nil {
		a.note("%v", err)
	}
	rows := seq.Map(all, func(s schedule.Schedule) []string {
		next, last := "next "+moment(s.Next()), "not run yet"
		switch {
		case s.Running != "":
			next = "begun as " + s.Running
		case s.Next().Before(time.Now()):
			next = "owed since " + moment(s.Next())
		}
		if s.Last.Run != "" {
			last = fmt.Sprintf("last %s, %s", s.Last.Status, s.Last.Run)
		}
		if s.WhenChanged {
			last += "; notifies when changed"
		}
		return seq.Map([]string{s.Routine, string(s.Cron), browserOf(s), next, last}, func(cell string) string { return render.Line(cell, 200) })
	})
	return a.printList(map[string]any{"schedules": seq.Map(all, viewSchedule)}, rows, "Nothing is scheduled.")
}

func (a *app) deleteSchedule(cmd *cobra.Command, args []string) error {
	if err := a.schedules().Delete(args[0]); err != nil {
		return err
	}
	a.announceSchedules(cmd.Context())
	return a.print(map[string]string{"deleted": args[0]}, "Deleted the schedule of "+args[0]+".")
}

func moment(t time.Time) string { return t.Format("Mon 2 Jan 2006 15:04 MST") }

func browserOf(s schedule.Schedule) string { return cmp.Or(s.Browser, "any browser") }

func scheduledMark(run protocol.Run) string {
	if run.Scheduled {
		return "(scheduled) "
	}
	return ""
}

func scheduleNames(dir home.Dir) []string {
	all, _ := schedule.Open(dir).List()
	return seq.Map(all, func(s schedule.Schedule) string { return cobra.CompletionWithDesc(s.Routine, string(s.Cron)) })
}
