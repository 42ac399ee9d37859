package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"errand/host/internal/front/doctor"
	"errand/host/internal/front/render"
	"errand/host/internal/state/config"
)

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Test every leg from here to the browser and the model",
		Long: `Test the manifest, the binary, the extension, the websocket, the debugger, the
settings and the model, and name each broken one with its fix. It opens a blank
window for a moment, and sends each model one prompt as long as a real one.

It exits with 1 if a leg is broken. Having no model is a note, not a failure.`,
		Example: examples("doctor", "doctor --browser chrome --json"),
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			findings := doctor.Examine(cmd.Context(), doctor.Options{
				Home: a.home, Installation: a.installation(), Browser: a.browser, Env: config.ReadEnv(os.Getenv),
			})
			if err := cmd.Context().Err(); err != nil {
				return err
			}
			healthy := doctor.Healthy(findings)
			if err := a.print(map[string]any{"ok": healthy, "findings": findings}, findingsText(style(a.stdout), findings)); err != nil || healthy {
				return err
			}
			return exitFailed
		},
	}
}

func findingsText(s render.Style, findings []doctor.Finding) string {
	paint := map[doctor.State]func(string) string{doctor.OK: s.Good, doctor.Note: s.Warn, doctor.Broken: s.Bad}
	var out strings.Builder
	for _, f := range findings {
		detail := f.Detail
		if f.Browser != "" {
			detail = f.Browser + ": " + detail
		}
		fmt.Fprintf(&out, "%s  %-9s  %s\n", paint[f.State](fmt.Sprintf("%-6s", f.State)), f.Leg, render.Line(detail, 1000))
		if f.Fix != "" {
			fmt.Fprintf(&out, "%19s%s\n", "", f.Fix)
		}
	}
	return out.String()
}
