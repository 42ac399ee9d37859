package render

import (
	"fmt"
	"strings"

	"errand/protocol"
)

// StepOf renders a step as Step does or, if it is one of so many rows of a list, with how far the list has come.
func (s Style) StepOf(number, rows int, step protocol.Step) string {
	line := s.Step(number, step)
	if rows == 0 {
		return line
	}
	_, rest, _ := strings.Cut(line, ". ")
	return fmt.Sprintf("%d/%d  %s", number, rows, rest)
}

// list renders where a list stands, below the line that has its status.
func (s Style) list(head string, run protocol.Run) string {
	lines := []string{head}
	if run.Answer != "" {
		lines = append(lines, "  "+Line(run.Answer, maxDetail))
	}
	if file := run.List.Output; file != "" {
		lines = append(lines, "  results: "+Line(file, maxURL))
	} else if run.Pause == nil {
		for i, row := range run.Steps {
			lines = append(lines, "  "+s.StepOf(i+1, run.List.Rows, row))
		}
	}
	return strings.Join(append(lines, s.Faint("  "+summary(run))), "\n")
}
