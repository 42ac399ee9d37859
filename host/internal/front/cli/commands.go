package cli

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"errand/host/internal/state/version"
)

// The groups of the help text.
const (
	groupTasks   = "tasks"
	groupPages   = "pages"
	groupActions = "actions"
	groupSetup   = "setup"
)

func (a *app) addCommands(root *cobra.Command) {
	add := func(group string, commands ...*cobra.Command) {
		for _, cmd := range commands {
			cmd.GroupID = group
			root.AddCommand(cmd)
		}
	}
	add(groupTasks, a.runCommand(), a.approveCommand(), a.denyCommand(), a.resumeCommand(), a.stopCommand(), a.followCommand(), a.demoCommand())
	add(groupTasks, a.runsCommand(), a.explainCommand(), a.reportCommand(), a.routineCommand(), a.scheduleCommand())

	add(groupPages, a.observeCommand(), a.readCommand(), a.screenshotCommand(), a.pdfCommand(), a.logCommand())
	add(groupPages, a.tabsCommand(), a.closeCommand(), a.borrowCommand())

	add(groupActions, append(a.actionCommands(), a.batchCommand())...)

	add(groupSetup, a.installCommand(), a.doctorCommand(), a.uninstallCommand())
	add(groupSetup, a.browserCommand(), a.extensionCommand(), a.configCommand(), a.secretCommand(), a.mcpCommand(), a.consentCommand())
}

// Commands returns the tree of commands, to be inspected and not run.
func Commands() *cobra.Command { return (&app{}).root() }

func (a *app) root() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "errand",
		Short: "Run tasks in your own Chrome",
		Long: `errand runs a task in your own Chrome, with your logins. It presses only what
the page offered, asks before anything that cannot be undone, and proves the
result with words quoted from the page.`,
		Example: `  errand demo
  errand run "find the date of my last invoice" --start https://example.com/account
  errand open https://example.com && errand observe && errand click e3`,
		Version:           version.String(),
		PersistentPreRunE: a.begin,
		SilenceErrors:     true,
		SilenceUsage:      true,
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetVersionTemplate(`{{if (.Flag "json").Changed}}{"version":"{{.Version}}"}{{else}}errand {{.Version}}{{end}}` + "\n")

	flags := root.PersistentFlags()
	flags.BoolVar(&a.json, "json", false, "print one JSON object, on failure too")
	flags.StringVar(&a.session, "session", os.Getenv(envSession), "work in the session with this `name`, which has its own window")
	flags.StringVar(&a.browser, "browser", os.Getenv(envBrowser), "the `name` of the browser to use, when several are connected")

	root.AddGroup(
		&cobra.Group{ID: groupTasks, Title: "Run a task:"},
		&cobra.Group{ID: groupPages, Title: "Read a page:"},
		&cobra.Group{ID: groupActions, Title: "Act on a page:"},
		&cobra.Group{ID: groupSetup, Title: "Set up:"},
	)
	a.addCommands(root)
	rejectUnknownSubcommands(root)
	return root
}

const annotationRemote = "remote"

// forAnyone opens a command, and those under it, to ERRAND_SCOPE=remote.
func forAnyone(cmd *cobra.Command) *cobra.Command {
	cmd.Annotations = map[string]string{annotationRemote: "allowed"}
	return cmd
}

func isForAnyone(cmd *cobra.Command) bool {
	return cmd != nil && (cmd.Annotations[annotationRemote] != "" || isForAnyone(cmd.Parent()))
}

// isOurs tells errand's commands from cobra's, such as help and completion.
func isOurs(cmd *cobra.Command) bool {
	return cmd != nil && (cmd.GroupID != "" || isOurs(cmd.Parent()))
}

// examples lays out the command lines of a help text, each given without "errand".
func examples(lines ...string) string { return "  errand " + strings.Join(lines, "\n  errand ") }

// rejectUnknownSubcommands makes a mistyped subcommand an error. Left alone,
// cobra prints help and succeeds.
func rejectUnknownSubcommands(parent *cobra.Command) {
	for _, cmd := range parent.Commands() {
		if cmd.HasSubCommands() && !cmd.Runnable() {
			cmd.Args = cobra.NoArgs
			cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
		}
		rejectUnknownSubcommands(cmd)
	}
}
