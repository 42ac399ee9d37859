package cli

import (
	"context"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"errand/host/internal/serve/api"
	"errand/host/internal/state/config"
	"errand/protocol"
)

// A verb is the command for one operation.
type verb struct {
	use, short, example string
	// flags declares the flags that the operation has beyond the common ones.
	flags []actionFlag
	// parse fills in the action from the arguments.
	parse func(*protocol.Action, *arguments)
}

func (a *app) actionCommands() []*cobra.Command {
	onTarget := func(act *protocol.Action, args *arguments) { args.target(&act.Target, "REF") }
	verbs := []verb{{
		use: "open URL", short: "Go to an address in the Agent Window",
		example: "open https://example.com",
		parse:   func(act *protocol.Action, args *arguments) { act.URL = api.Address(args.word("URL")) },
	}, {
		use: "click REF", short: "Click a control",
		example: "click e12\nclick --css '#save' --authorize\nclick e7 --double",
		flags:   []actionFlag{cssFlag, atFlag, clickFlags}, parse: onTarget,
	}, {
		use: "hover REF", short: "Move the pointer onto a control",
		example: "hover e12",
		flags:   []actionFlag{cssFlag, atFlag}, parse: onTarget,
	}, {
		use: "fill REF TEXT", short: "Replace what a field holds, or a part of it, or add to it, without pressing Enter",
		example: "fill e4 'Ada Lovelace'\nfill e4 ''\nfill e6 Monday --replace Friday\nfill e6 $'\\nOne more line' --append\nfill e5 --secret bank\nfill e4 -- --text-that-looks-like-a-flag",
		flags:   []actionFlag{cssFlag, secretFlag, editFlags},
		parse: func(act *protocol.Action, args *arguments) {
			if onTarget(act, args); act.Secret == "" {
				act.Text = args.word("TEXT")
			}
		},
	}, {
		use: "type TEXT [REF]", short: "Type at the caret, in a control or wherever the focus is",
		example: "type 250 e9\ntype 'ls -l'",
		flags:   []actionFlag{cssFlag},
		parse: func(act *protocol.Action, args *arguments) {
			if act.Text = args.word("TEXT"); args.more() {
				onTarget(act, args)
			}
		},
	}, {
		use: "check REF", short: "Turn on a checkbox, radio button or switch",
		example: "check e8",
		flags:   []actionFlag{cssFlag}, parse: onTarget,
	}, {
		use: "uncheck REF", short: "Turn off a checkbox or switch",
		example: "uncheck e8",
		flags:   []actionFlag{cssFlag}, parse: onTarget,
	}, {
		use: "select REF OPTION...", short: "Pick options of a list",
		example: "select e6 Portugal\nselect e7 Red Green",
		flags:   []actionFlag{cssFlag},
		parse: func(act *protocol.Action, args *arguments) {
			onTarget(act, args)
			act.Options = args.words("OPTION")
		},
	}, {
		use: "press KEY [REF]", short: "Press a key, in a control or wherever the focus is",
		example: "press Enter e4\npress Control+a",
		flags:   []actionFlag{cssFlag},
		parse: func(act *protocol.Action, args *arguments) {
			if act.Key = args.word("KEY"); args.more() {
				onTarget(act, args)
			}
		},
	}, {
		use: "scroll [DIRECTION] [REF]", short: "Scroll the page or a pane, or bring a control into view",
		example: "scroll down\nscroll bottom e9\nscroll right --pixels 200\nscroll e40",
		flags:   []actionFlag{cssFlag, pixelsFlag}, parse: parseScroll,
	}, {
		use: "wheel DIRECTION REF", short: "Turn the mouse wheel over a control, such as a map",
		example: "wheel up e9 --pixels 300",
		flags:   []actionFlag{cssFlag, atFlag, pixelsFlag},
		parse: func(act *protocol.Action, args *arguments) {
			act.Direction = args.word("DIRECTION")
			onTarget(act, args)
		},
	}, {
		use: "drag REF TO_REF", short: "Drag a control onto another",
		example: "drag e3 e9\ndrag e5 e5 --at 0.1,0.5 --to-at 0.9,0.5",
		flags:   []actionFlag{cssFlag, atFlag, dropFlags},
		parse: func(act *protocol.Action, args *arguments) {
			onTarget(act, args)
			args.target(&act.To, "TO_REF")
		},
	}, {
		use: "upload REF FILE...", short: "Give files or a folder to a file input or a drop zone",
		example: "upload e5 receipt.pdf --authorize",
		flags:   []actionFlag{cssFlag},
		parse: func(act *protocol.Action, args *arguments) {
			onTarget(act, args)
			act.Files = args.files()
		},
	}, {
		use: "download [REF]", short: "Click a control and wait for its file to be saved, or save the PDF that the tab shows",
		example: "download e5\ndownload e5 --output invoice.pdf\ndownload",
		flags:   []actionFlag{cssFlag},
		parse: func(act *protocol.Action, args *arguments) {
			if args.more() {
				onTarget(act, args)
			}
		},
	}, {
		use: "accept [TEXT]", short: "Accept the open dialog; TEXT answers a prompt",
		example: "accept\naccept 'New name'",
		parse:   func(act *protocol.Action, args *arguments) { act.Text = args.optional() },
	}, {
		use: "dismiss", short: "Dismiss the open dialog", example: "dismiss",
	}, {
		use: "back", short: "Go back", example: "back",
	}, {
		use: "forward", short: "Go forward", example: "forward",
	}, {
		use: "reload", short: "Load the page again", example: "reload",
	}, {
		use: "new-tab [URL]", short: "Open a tab and make it the current one",
		example: "new-tab https://example.com",
		parse:   func(act *protocol.Action, args *arguments) { act.URL = api.Address(args.optional()) },
	}, {
		use: "switch TAB", short: "Make a tab the current one",
		example: "switch 1204",
		parse:   func(act *protocol.Action, args *arguments) { act.Tab = args.tab() },
	}, {
		use: "close-tab [TAB]", short: "Close a tab that errand opened, or give back a borrowed one",
		example: "close-tab\nclose-tab 1204",
		parse: func(act *protocol.Action, args *arguments) {
			if args.more() {
				act.Tab = args.tab()
			}
		},
	}, {
		use: "wait [TEXT]", short: "Wait until the page shows some text, no longer shows it, or changes at all",
		example: "wait 'Order placed' --seconds 20\nwait --gone Loading",
		flags:   []actionFlag{secondsFlag, goneFlag},
		parse:   func(act *protocol.Action, args *arguments) { act.Text = args.optional() },
	}, {
		use: "resize [WIDTH HEIGHT]", short: "Give the tab's viewport a size, or the window's own again",
		example: "resize 390 844\nresize",
		parse: func(act *protocol.Action, args *arguments) {
			if args.more() {
				act.Width, act.Height = args.pixels("WIDTH"), args.pixels("HEIGHT")
			}
		},
	}}

	commands := make([]*cobra.Command, len(verbs))
	for i, v := range verbs {
		commands[i] = forAnyone(a.actionCommand(v))
	}
	return commands
}

func parseScroll(act *protocol.Action, args *arguments) {
	startsWithTarget := !act.Target.IsZero()
	if args.more() {
		startsWithTarget = isRef(args.rest[0])
	}
	if !startsWithTarget {
		act.Direction = args.word("DIRECTION or REF")
	}
	if args.more() {
		args.target(&act.Target, "REF")
	}
}

func (a *app) actionCommand(v verb) *cobra.Command {
	var params api.ActParams
	cmd := &cobra.Command{
		Use:     v.use,
		Short:   v.short,
		Example: examples(strings.Split(v.example, "\n")...),
		Args: func(_ *cobra.Command, words []string) error {
			args := arguments{rest: words}
			if v.parse != nil {
				v.parse(&params.Action, &args)
			}
			return args.end()
		},
		RunE: func(cmd *cobra.Command, _ []string) error {
			receipt := a.act(cmd.Context(), params)
			if err := a.print(receipt, style(a.stdout).Receipt(receipt)); err != nil {
				return err
			}
			return exitForReceipt(receipt)
		},
	}
	params.Action.Op = protocol.Op(strings.ReplaceAll(cmd.Name(), "-", "_"))
	for _, declare := range v.flags {
		declare(cmd.Flags(), &params.Action)
	}
	if params.Action.Op == protocol.OpDownload {
		cmd.Flags().StringVar(&params.Output, "output", "", "move the file to this `path`, or into this folder")
	}
	tabFlag(cmd, &params.Action.Tab)
	cmd.Flags().BoolVar(&params.Authorize, "authorize", false, "send it even if it is not judged safe")
	return cmd
}

func (a *app) act(ctx context.Context, params api.ActParams) protocol.Receipt {
	params.Env, params.Wait = config.ReadEnv(os.Getenv), a.interactive()
	if err := makeAbsolute(&params.Output); err != nil {
		return api.FailedReceipt(params.Action.Op, err)
	}
	receipt, err := call(ctx, a, api.Act, params)
	if err != nil {
		return api.FailedReceipt(params.Action.Op, err)
	}
	return receipt
}
