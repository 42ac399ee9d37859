package popup

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"

	"errand/agent/routine"
	"errand/host/internal/serve/api"
	"errand/host/internal/serve/lists"
	"errand/host/internal/serve/schedule"
	"errand/internal/seq"
	"errand/protocol"
)

// handleRoutines serves the pages about routines.
func (p *presenter) handleRoutines() {
	p.Scheduler.OnChange = p.refreshIfShown
	handle(p, "save_routine", p.saveRoutine)
	handle(p, "keep_values", p.keepValues)
	handle(p, "add_value", p.addValue)
	handle(p, "delete_routine", p.deleteRoutine)
	handle(p, "export_routine", p.exportRoutine)
	handle(p, "read_routine", p.readRoutine)
	handle(p, "import_routine", p.importRoutine)
	handle(p, "run_list", p.runList)
	handle(p, "table", p.table)
	handle(p, "schedule", p.setSchedule)
	handle(p, "unschedule", p.deleteSchedule)
}

func (p *presenter) routines() routine.Dir { return routine.Dir(p.Home.Routines()) }

type routineView struct {
	Name   string            `json:"name"`
	Task   string            `json:"task"`
	Start  string            `json:"start"`
	Values map[string]string `json:"values"`
	Steps  []string          `json:"steps"`
	// LookUp says that it is not known to change anything.
	LookUp   bool          `json:"look_up"`
	Schedule *scheduleView `json:"schedule,omitempty"`
	// Cautions are for a routine that is about to be imported.
	Cautions []string `json:"cautions,omitempty"`
}

func viewRoutine(r routine.Routine) routineView {
	view := routineView{Name: r.Name, Task: r.Task, Start: r.Start, Values: map[string]string{}, LookUp: !r.Proof.Changed}
	maps.Copy(view.Values, r.Values)
	view.Steps = append([]string{}, r.Outline()...)
	return view
}

// readRoutines lists by name the routines that the person saved or scheduled. It leaves out the rest, which errand remembered by itself.
func (p *presenter) readRoutines() ([]routineView, error) {
	all, err := p.routines().List()
	schedules, schedulesErr := p.Scheduler.List()
	views := []routineView{}
	for _, r := range all {
		view := viewRoutine(r)
		if s, found := seq.First(schedules, func(s schedule.Schedule) bool { return s.Routine == r.Name }); found {
			view.Schedule = p.viewSchedule(s)
		}
		if r.Named || view.Schedule != nil {
			views = append(views, view)
		}
	}
	slices.SortFunc(views, func(a, b routineView) int { return strings.Compare(a.Name, b.Name) })
	return views, errors.Join(err, schedulesErr)
}

// A named is a routine's name, as the parameters or the result of a call.
type named struct {
	Name string `json:"name"`
}

// asName makes a name of words as a person types them: "Pay rent" is pay-rent.
func asName(typed string) string { return strings.ToLower(strings.Join(strings.Fields(typed), "-")) }

// add saves a routine under a name that is free.
func (p *presenter) add(r routine.Routine) (named, error) {
	if _, err := p.routines().Load(r.Name); err == nil {
		return named{}, protocol.ReasonInvalid.Errorf("there is already a routine called %s; choose another name, or delete that one first", r.Name)
	}
	return named{r.Name}, p.routines().Add(r, false)
}

func (p *presenter) saveRoutine(_ context.Context, s struct{ Run, Name string }) (named, error) {
	run, err := p.findRun(s.Run)
	if err != nil {
		return named{}, err
	}
	r, err := p.routines().Load(run.Routine)
	if run.Status != protocol.StatusComplete || run.Routine == "" || protocol.ReasonOf(err) == protocol.ReasonNotFound {
		return named{}, protocol.ReasonUnsuitable.Errorf("errand does not have the steps of that run; run it again, and save it when it is done")
	}
	if err == nil {
		r, err = r.Template(asName(s.Name), nil)
	}
	if err != nil {
		return named{}, err
	}
	return p.add(r)
}

// edit changes a stored routine.
func (p *presenter) edit(name string, change func(routine.Routine) (routine.Routine, error)) (api.None, error) {
	r, err := p.routines().Load(name)
	if err == nil {
		r, err = change(r)
	}
	if err == nil {
		err = p.routines().Save(r)
	}
	return api.None{}, err
}

type valuesParams struct {
	Name   string
	Values map[string]string
}

// keepValues makes values the routine's own.
func (p *presenter) keepValues(_ context.Context, s valuesParams) (api.None, error) {
	return p.edit(s.Name, func(r routine.Routine) (routine.Routine, error) {
		usual, _ := r.Fill(nil) // it is given no value to refuse
		for key, value := range s.Values {
			set, err := r.Fill(map[string]string{key: value})
			if err != nil {
				return r, err
			}
			// The steps would go on doing the old task under the new one's words.
			if set.Task != usual.Task && reflect.DeepEqual(set.Steps, usual.Steps) {
				return r, protocol.ReasonUnsuitable.Errorf("%s is in none of the routine's steps, so it cannot be kept; give it each time that you run or schedule it", key)
			}
		}
		maps.Copy(r.Values, s.Values)
		return r, nil
	})
}

// addValue makes words of the routine's task a value.
func (p *presenter) addValue(_ context.Context, s struct{ Name, Key, Words string }) (api.None, error) {
	return p.edit(s.Name, func(r routine.Routine) (routine.Routine, error) {
		key, words := asName(s.Key), strings.TrimSpace(s.Words)
		for old, value := range r.Values {
			if old == key || value == words {
				return r, protocol.ReasonInvalid.Errorf("the routine already has the value %s, which is %.80q", old, value)
			}
		}
		return r.Template(r.Name, map[string]string{key: words})
	})
}

func (p *presenter) deleteRoutine(_ context.Context, r named) (api.None, error) {
	if err := p.routines().Delete(r.Name); err != nil {
		return api.None{}, err
	}
	return api.None{}, p.Scheduler.Forget(r.Name)
}

func (p *presenter) exportRoutine(_ context.Context, s named) (api.ResultsFile, error) {
	r, err := p.routines().Load(s.Name)
	if err != nil {
		return api.ResultsFile{}, err
	}
	text, err := r.Export()
	return api.ResultsFile{Name: r.Name + ".json", Text: string(text)}, err
}

type importParams struct {
	File []byte
	Name string
}

// readRoutine shows what importRoutine would save from the same file.
func (p *presenter) readRoutine(_ context.Context, s importParams) (routineView, error) {
	r, err := routine.Import(bytes.NewReader(s.File))
	if err != nil {
		return routineView{}, err
	}
	view := viewRoutine(r)
	view.Cautions = r.Cautions()
	return view, nil
}

func (p *presenter) importRoutine(_ context.Context, s importParams) (named, error) {
	r, err := routine.Import(bytes.NewReader(s.File))
	if err != nil {
		return named{}, err
	}
	r.Name = asName(s.Name)
	return p.add(r)
}

type listParams struct {
	Routine string
	// Values are for every row.
	Values   map[string]string
	File     []byte
	FileName string `json:"file_name"`
	Again    bool
	ReadOnly bool `json:"read_only"`
}

func (p *presenter) runList(_ context.Context, s listParams) (api.RunID, error) {
	list := &lists.Params{Name: s.FileName, CSV: s.File, Again: s.Again}
	return p.startTask(api.RunParams{Routine: s.Routine, Values: s.Values, List: list, ReadOnly: s.ReadOnly})
}

// asRoutine turns the repeat of a run into one of its routine, with the same values, if it was a routine that the person ran.
// The task with its blanks filled would not do: a value such as "Smith and Sons" reads as two steps. Only a routine has a run's schema, too.
func (p *presenter) asRoutine(run protocol.Run, again api.RunParams) (api.RunParams, error) {
	r, err := p.routines().Load(run.Routine)
	if run.Values == nil && !r.Named && r.Schema == nil {
		return again, nil
	}
	if err != nil {
		return again, err
	}
	// Only what the person set is their word, if the routine is someone else's.
	values := maps.Clone(run.Values)
	maps.DeleteFunc(values, func(key, value string) bool { return value == r.Values[key] })
	masked := slices.ContainsFunc(slices.Collect(maps.Values(values)), func(value string) bool { return strings.Contains(value, "••••") })
	if filled, err := r.Fill(values); err != nil || masked || filled.Task != run.Task {
		return again, protocol.ReasonStale.Errorf("errand cannot run %s as it did then; open it under Routines, and check its values", r.Name)
	}
	again.Task, again.Routine, again.Values = "", r.Name, values
	return again, nil
}
