package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"errand/host/internal/front/render"
	"errand/host/internal/serve/api"
	"errand/host/internal/serve/daemon"
	"errand/protocol"
)

func tabFlag(cmd *cobra.Command, tab *protocol.TabID) {
	cmd.Flags().IntVar((*int)(tab), "tab", 0, "use the tab with this `id`, not the current one")
}

func (a *app) observeCommand() *cobra.Command {
	var query protocol.Query
	cmd := &cobra.Command{
		Use:   "observe",
		Short: "List the page's controls, each with a ref, and its text",
		Example: `  errand observe
  errand observe --query "Order 1873"`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			o, err := call(cmd.Context(), a, api.Observe, query)
			if err != nil {
				return err
			}
			return a.print(o, render.Observation(o))
		},
	}
	cmd.Flags().StringVar(&query.Text, "query", "", "search the whole page and all frames for this `text`")
	cmd.Flags().IntVar(&query.Limit, "limit", 0, "list at most `n` controls")
	tabFlag(cmd, &query.Tab)
	return forAnyone(cmd)
}

func (a *app) readCommand() *cobra.Command {
	var params api.ReadParams
	cmd := &cobra.Command{
		Use:   "read [REF]",
		Short: "Print all of the page's visible text, all that one control holds, or a file's text",
		Long: "Print all of the page's visible text, in pages. With a REF, print a field's whole value, a list's options or a pane's text.\n" +
			"With --all, scroll through the page and its panes first, for what they draw only on the way, and print the text whole.\n" +
			"With --file, print the text of a PDF, an XLSX workbook, a CSV file or a text file.",
		Example: `  errand read
  errand read --page 2
  errand read --all
  errand read e7
  errand read --file invoice.pdf --query total`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 && !isRef(args[0]) {
				return protocol.ReasonInvalid.Errorf("%q is not a ref such as e12; `errand observe` lists the refs", args[0])
			}
			params.Ref = refOf(strings.Join(args, ""))
			if params.All && !cmd.Flags().Changed("page") {
				params.Page = 0
			}
			p, err := callOnFile(cmd.Context(), a, api.Read, &params, &params.File, daemon.ReadAlone)
			if err != nil {
				return err
			}
			return a.print(p, render.Reading(p.Reading, p.Page, p.Pages))
		},
	}
	cmd.Flags().IntVar(&params.Page, "page", 1, "print page `n` of the text")
	cmd.Flags().BoolVar(&params.All, "all", false, "scroll through lazy and virtual content, and give each line once")
	cmd.Flags().StringVar(&params.File, "file", "", "read the document at this `path`, not a tab")
	cmd.Flags().StringVar(&params.Query, "query", "", "print only the lines that have these `words`")
	tabFlag(cmd, &params.Tab)
	return forAnyone(cmd)
}

func (a *app) tabsCommand() *cobra.Command {
	return forAnyone(&cobra.Command{
		Use:     "tabs",
		Short:   "List the tabs that the session can see",
		Example: "  errand tabs",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			list, err := call(cmd.Context(), a, api.Tabs, api.None{})
			if err != nil {
				return err
			}
			return a.print(list, render.Tabs(list.Tabs))
		},
	})
}

func (a *app) logCommand() *cobra.Command {
	var params api.LogParams
	cmd := &cobra.Command{
		Use:       "log [console|requests]",
		Short:     "Print what the page has written to its console, and the requests that it made",
		Example:   examples("log", "log console --errors", "log requests --query /api/"),
		ValidArgs: []string{"console", "requests"},
		Args:      cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			params.Only = strings.Join(args, "")
			log, err := call(cmd.Context(), a, api.Log, params)
			if err != nil {
				return err
			}
			return a.print(log, render.Log(log))
		},
	}
	cmd.Flags().BoolVar(&params.Errors, "errors", false, "print only errors and failed requests")
	cmd.Flags().StringVar(&params.Query, "query", "", "print only the entries with this `text`")
	tabFlag(cmd, &params.Tab)
	return forAnyone(cmd)
}

func (a *app) closeCommand() *cobra.Command {
	return forAnyone(&cobra.Command{
		Use:   "close",
		Short: "End the session: close its window and give back the tabs that it borrowed",
		Example: `  errand close
  errand close --session research`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if _, err := call(cmd.Context(), a, api.EndSession, api.None{}); err != nil {
				return err
			}
			return a.print(map[string]bool{"closed": true}, "The session is closed.")
		},
	})
}
