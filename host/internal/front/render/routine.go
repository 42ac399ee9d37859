package render

import (
	"fmt"
	"math"
	"strings"

	"errand/agent/routine"
)

// Routine renders a routine's values, task and steps. Nothing is cut short, since the person may be deciding whether to trust it.
func Routine(r routine.Routine) string {
	const whole = math.MaxInt
	lines := []string{routineCall(r, whole), "task:  " + Line(r.Task, whole), "start: " + Line(r.Start, whole)}
	for i, step := range r.Outline() {
		lines = append(lines, fmt.Sprintf("%2d. %s", i+1, Line(step, whole)))
	}
	if r.Imported {
		lines = append(lines, "This routine is imported.")
		for _, caution := range r.Cautions() {
			lines = append(lines, "  "+Line(caution, whole))
		}
	}
	return strings.Join(lines, "\n")
}

// RoutineCall renders a routine's name with a flag for each of its values.
func RoutineCall(r routine.Routine) string { return routineCall(r, 80) }

func routineCall(r routine.Routine, limit int) string {
	call := Line(r.Name, 64)
	for _, key := range r.Keys() {
		call += fmt.Sprintf(" --set %s=%s", Line(key, 64), Quote(r.Values[key], limit))
	}
	return call
}
