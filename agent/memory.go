package agent

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"time"

	"errand/agent/internal/ledger"
	"errand/agent/internal/replay"
	"errand/agent/routine"
	"errand/internal/seq"
	"errand/protocol"
)

// memory is the routine that a run replays, and the one that it will be remembered as.
type memory struct {
	config  Config
	browser Browser
	// draft is nil for a run that will not be remembered.
	draft *routine.Routine
	// template is the named routine that is being replayed, with its blanks.
	template *routine.Routine
	// replay is nil unless a routine is being replayed.
	replay *replay.Chooser
}

// WithRoutine returns c with the Task of the routine that it names, and its Start and Schema if c has none.
// It changes nothing in a config that has its Task.
func (c Config) WithRoutine() (Config, error) {
	if c.Routine == "" || c.Task != "" {
		return c, nil
	}
	template, err := c.Routines.Load(c.Routine)
	if err != nil {
		return c, err
	}
	filled, err := template.Fill(c.Values)
	c.Task, c.Start = filled.Task, cmp.Or(c.Start, filled.Start)
	if c.Schema == nil {
		c.Schema = compact(filled.Schema)
	}
	return c, err
}

// compact returns a schema without its layout, or nil for none.
func compact(schema json.RawMessage) json.RawMessage {
	var text bytes.Buffer
	_ = json.Compact(&text, schema) // one that is not JSON is refused elsewhere
	return text.Bytes()
}

// allValues returns the values of the routine that c names, its own among them, or nil if it names none.
func (c Config) allValues() map[string]string {
	if c.Routine == "" {
		return nil
	}
	template, _ := c.Routines.Load(c.Routine) // WithRoutine reports what is wrong with it
	all := map[string]string{}
	maps.Copy(all, template.Values)
	maps.Copy(all, c.Values)
	return all
}

// recall begins the draft of a run by the chooser, and returns the routine to replay, if the task has one.
func (m *memory) recall(ctx context.Context, chooser string) *routine.Routine {
	c := m.config
	// A follow-up means something else after each run.
	if c.Routines == "" || len(c.host.Earlier) > 0 {
		return nil
	}
	start := c.Start
	if start == "" {
		tabs, _ := m.browser.Tabs(ctx) // without a start page the run is only not remembered
		tab, found := seq.First(tabs, isCurrent)
		if !found {
			return nil
		}
		start = tab.URL
	}
	schema := compact(c.Schema)
	m.draft = &routine.Routine{Name: cmp.Or(c.Routine, routine.NameFor(c.Task, start+string(schema))), Task: c.Task, Start: start, Schema: schema, Chooser: chooser}

	// A file that cannot be read is no reason not to do the task; Save leaves it alone.
	template, err := c.Routines.Load(m.draft.Name)
	if err != nil {
		return nil
	}
	old, err := template.Fill(c.Values)
	// An imported routine may bear the name under which one of the person's own tasks would be remembered.
	another := c.Routine != "" && old.Task != c.Task || c.Routine == "" && old.Imported
	if err != nil || another || !bytes.Equal(compact(old.Schema), schema) {
		m.draft = nil // it is another task's routine
		return nil
	}
	if ignoresValue(template, c.Values) {
		m.draft = nil
		return nil
	}
	if c.Routine != "" {
		m.template = &template
	}
	if c.Fresh {
		return nil
	}
	m.draft.Chooser = old.Chooser
	return &old
}

// ignoresValue reports whether a value that is set anew is in none of a routine's steps. They would do the old task.
func ignoresValue(template routine.Routine, values map[string]string) bool {
	usual, _ := template.Fill(nil) // the caller has filled it with all of the values
	for key, value := range values {
		if set, _ := template.Fill(map[string]string{key: value}); set.Task != usual.Task && reflect.DeepEqual(set.Steps, usual.Steps) {
			return true
		}
	}
	return false
}

// locate returns the durable forms of the refs that a decision uses. It must be called before the page can change.
func (m *memory) locate(ctx context.Context, d *ledger.Decided, refs ...protocol.Ref) map[protocol.Ref]protocol.Locator {
	locators := map[protocol.Ref]protocol.Locator{}
	for _, ref := range refs {
		if ref == "" || m.draft == nil || d.By == ledger.ByErrand {
			continue
		}
		// A step whose control has no locator is decided anew each time.
		if locator, err := m.browser.Locator(ctx, ref); err == nil {
			locators[ref] = locator
		}
	}
	return locators
}

// remember saves a complete run as a routine, unless its task holds a password. It returns the routine's name, or "".
func (m *memory) remember(run replay.Draft, answer string) string {
	if m.draft == nil || run.Ledger.Mask(m.draft.Task) != m.draft.Task {
		return ""
	}
	draft := *m.draft
	if m.replay != nil && m.replay.Held() {
		m.touch(draft.Name)
		return draft.Name
	}
	run.Chooser, run.Replayed = draft.Chooser, m.replay
	draft.Steps, draft.Proof = run.Routine()
	if draft.Saved = time.Now(); draft.Schema == nil {
		draft.Answer = answer // of data it would soon be untrue
	}
	draft.Files = seq.Filter(m.config.Files, func(path string) bool {
		return slices.ContainsFunc(run.Ledger.Steps(), func(s ledger.Step) bool { return slices.Contains(s.Action.Files, path) })
	})
	if m.template != nil {
		// A run can wait for hours, and must not undo what the person has meanwhile done to its routine.
		if now, err := m.config.Routines.Load(draft.Name); err != nil || !reflect.DeepEqual(now, *m.template) {
			return ""
		}
		draft = m.template.Mended(draft, m.config.Values)
	}
	// The task is done whether or not it can be remembered.
	if m.config.Routines.Save(draft) != nil {
		return ""
	}
	return draft.Name
}

// touch notes that a remembered routine was used, so that it is among the last to be forgotten.
func (m *memory) touch(name string) {
	if r, err := m.config.Routines.Load(name); err == nil && !r.Named {
		r.Saved = time.Now()
		_ = m.config.Routines.Save(r) // the task is done all the same
	}
}
