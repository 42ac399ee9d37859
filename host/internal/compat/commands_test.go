package compat

import (
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"errand/host/internal/front/cli"
)

func commandFacts(t *testing.T) facts {
	// These two are the defaults of flags.
	t.Setenv("ERRAND_SESSION", "")
	t.Setenv("ERRAND_BROWSER", "")
	return describeCommands(cli.Commands)
}

func describeCommands(newRoot func() *cobra.Command) (f facts) {
	var describe func(*cobra.Command)
	describe = func(cmd *cobra.Command) {
		subject := "cli " + cmd.CommandPath()
		f.add(subject, "command")
		for _, alias := range cmd.Aliases {
			f.add(subject, "alias %s", alias)
		}
		for count := range 4 {
			if cmd.Runnable() && takesArguments(newRoot, cmd.CommandPath(), count) {
				f.add(subject, "takes %d argument(s)", count)
			}
		}
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			kind := "flag"
			if cmd.PersistentFlags().Lookup(flag.Name) != nil {
				kind = "global flag"
			}
			f.add(subject, "%s --%s %s, default %q", kind, flag.Name, flag.Value.Type(), flag.DefValue)
			if flag.Shorthand != "" {
				f.add(subject, "-%s for --%s", flag.Shorthand, flag.Name)
			}
			if flag.Annotations[cobra.BashCompOneRequiredFlag] != nil {
				f.add(subject, "requires --%s", flag.Name)
			}
		})
		for _, sub := range cmd.Commands() {
			describe(sub)
		}
	}
	describe(newRoot())
	return f
}

// takesArguments tries a command's check of its arguments with refs, then with numbers.
// Each try has a new tree of commands, because a check keeps what it has parsed.
func takesArguments(newRoot func() *cobra.Command, path string, count int) bool {
	return slices.ContainsFunc([]string{"e1", "1"}, func(word string) bool {
		cmd, _, err := newRoot().Find(strings.Fields(path)[1:])
		return err == nil && cmd.ValidateArgs(slices.Repeat([]string{word}, count)) == nil
	})
}

func TestAChangedCommandIsNoticed(t *testing.T) {
	describe := func(change func(run *cobra.Command)) facts {
		return describeCommands(func() *cobra.Command {
			root, run := &cobra.Command{Use: "errand"}, &cobra.Command{Use: "run", Run: func(*cobra.Command, []string) {}}
			run.Flags().Int("tab", 0, "")
			change(run)
			root.AddCommand(run)
			return root
		})
	}
	for want, change := range map[string]func(run *cobra.Command){
		"":                    func(run *cobra.Command) { run.Flags().Bool("new", false, "") },
		"errand run: command": func(run *cobra.Command) { run.Use = "go" },
		"run: flag --tab":     func(run *cobra.Command) { run.ResetFlags() },
		`int, default "0"`:    func(run *cobra.Command) { run.Flag("tab").DefValue = "1" },
		"run: takes 2":        func(run *cobra.Command) { run.Args = cobra.ExactArgs(1) },
		"run: requires --tab": func(run *cobra.Command) { _ = run.MarkFlagRequired("tab") },
	} {
		expectBreak(t, describe(func(*cobra.Command) {}), describe(change), want)
	}
}
