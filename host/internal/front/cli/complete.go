package cli

import (
	"os"

	"github.com/spf13/cobra"

	"errand/agent/record"
	"errand/agent/routine"
	"errand/host/internal/front/render"
	"errand/host/internal/serve/api"
	"errand/host/internal/state/config"
	"errand/host/internal/state/home"
	"errand/internal/seq"
)

// completeFirst has the shell complete a command's first argument. What cannot be read is left out.
func completeFirst(words func(home.Dir) []string) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		const directive = cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
		dir, err := home.Find()
		if err != nil || len(args) > 0 || os.Getenv(envScope) == string(api.Remote) {
			return nil, directive
		}
		return words(dir), directive
	}
}

func runIDs(dir home.Dir) (ids []string) {
	runs, _ := record.Dir(dir.Runs()).List(20)
	for _, run := range runs {
		ids = append(ids, cobra.CompletionWithDesc(run.ID, render.Line(run.Task, 70)))
	}
	return ids
}

func routineNames(dir home.Dir) (names []string) {
	routines, _ := routine.Dir(dir.Routines()).List()
	for _, r := range routines {
		names = append(names, cobra.CompletionWithDesc(r.Name, render.Line(r.Task, 70)))
	}
	return names
}

func settingNames(home.Dir) []string {
	names := seq.Map(config.Roles(), config.Role.KeyName)
	for _, s := range new(config.Config).Settings() {
		names = append(names, cobra.CompletionWithDesc(s.Name, s.About))
	}
	return names
}

func listNames(home.Dir) []string { return []string{"sites.allow", "sites.deny"} }
