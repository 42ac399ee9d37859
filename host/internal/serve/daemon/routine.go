package daemon

import (
	"maps"
	"slices"
	"strings"

	"errand/agent/routine"
	"errand/host/internal/serve/runs"
	"errand/host/internal/state/site"
	"errand/internal/seq"
)

// routineOf returns the named routine that a run replays, with its blanks filled, and whether the run's
// task is the person's own word. That of a routine which someone else may have written is not.
func routineOf(c runs.Config) (_ routine.Routine, ownTask bool) {
	if c.Routine == "" {
		return routine.Routine{}, true
	}
	r, err := c.Routines.Load(c.Routine)
	if err == nil {
		r, err = r.Fill(c.Values)
	}
	return r, err == nil && !r.Imported
}

// sitesNamedFor returns the sites that the person named for a run, in its task or in the values that they set.
func sitesNamedFor(c runs.Config) []string {
	if _, ownTask := routineOf(c); ownTask {
		return site.Named(c.Task)
	}
	return site.Named(strings.Join(slices.Collect(maps.Values(c.Values)), "\n"))
}

// filesFor returns what the person's run may upload: the files that they give it, set as a value, or name in
// their task. If they give none, a routine may upload those that they gave it before.
func filesFor(c runs.Config) []string {
	r, ownTask := routineOf(c)
	files, values := slices.Clone(c.Files), slices.Collect(maps.Values(c.Values))
	if len(files) == 0 {
		files = r.Files
	}
	for _, step := range r.Steps {
		files = append(files, seq.Filter(step.Files, func(path string) bool { return slices.Contains(values, path) })...)
	}
	if ownTask {
		files = append(files, filesNamedIn(c.Task)...)
	}
	slices.Sort(files)
	return slices.Compact(files)
}
