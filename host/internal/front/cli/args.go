package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"errand/protocol"
)

// escapeArguments moves a command's arguments behind "--" when one of them, such as
// "-5", only looks like a flag. errand has no short flags but -h.
func escapeArguments(root *cobra.Command, args []string) []string {
	cmd, rest, err := root.Find(args)
	if err != nil || cmd == root {
		return append([]string{}, args...) // given nil, cobra reads os.Args
	}
	var flags, text []string
	escape := false
	for i := 0; i < len(rest); i++ {
		switch arg := rest[i]; {
		case arg == "--":
			text, i = append(text, rest[i+1:]...), len(rest)
		case !isFlag(arg):
			text, escape = append(text, arg), escape || strings.HasPrefix(arg, "-")
		case !takesValue(cmd, arg):
			flags = append(flags, arg)
		case i+1 == len(rest):
			return args
		default:
			flags, i = append(flags, arg, rest[i+1]), i+1
		}
	}
	if !escape {
		return args
	}
	return slices.Concat(strings.Fields(cmd.CommandPath())[1:], flags, []string{"--"}, text)
}

func isFlag(arg string) bool {
	name, long := strings.CutPrefix(arg, "--")
	return arg == "-h" || long && name != "" && 'a' <= name[0] && name[0] <= 'z'
}

func takesValue(cmd *cobra.Command, arg string) bool {
	flag := cmd.Flag(strings.TrimPrefix(arg, "--"))
	return flag != nil && flag.NoOptDefVal == ""
}

// asksForJSON finds --json in a command line that could not be parsed.
func asksForJSON(args []string) bool {
	if end := slices.Index(args, "--"); end >= 0 {
		args = args[:end]
	}
	return slices.Contains(args, "--json") || slices.Contains(args, "--json=true")
}

// usageError adds to a mistake in the command line how the command is used.
func usageError(cmd *cobra.Command, err error) error {
	problem := strings.TrimSpace(err.Error())
	if !cmd.HasParent() || cmd.HasSubCommands() {
		return protocol.ReasonInvalid.Errorf("%s\nSee `%s --help`.", problem, cmd.CommandPath())
	}
	return protocol.ReasonInvalid.Errorf("%s\nUsage: %s", problem, cmd.UseLine())
}
