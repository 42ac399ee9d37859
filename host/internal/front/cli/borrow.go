package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"errand/host/internal/front/render"
	"errand/host/internal/scope/consent"
	"errand/host/internal/serve/api"
	"errand/protocol"
)

func (a *app) borrowCommand() *cobra.Command {
	return forAnyone(&cobra.Command{
		Use:   "borrow [TAB]",
		Short: "Move one of your open tabs into the session, as it is",
		Long: `Move one of your open tabs into the session's window without reloading it. TAB is
its id, its site, or words from its title or address; with no TAB it is the one
you used last. The request waits in errand's popup, and silence means no.

The tab goes back to its place when you run "errand close" or drag it out, and
when the session has been idle for ten minutes.`,
		Example: `  errand borrow
  errand borrow example.com
  errand borrow "order history"`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			client, err := a.client()
			if err != nil {
				return err
			}
			params := api.BorrowParams{Name: strings.TrimSpace(strings.Join(args, ""))}
			tab, err := api.Stream(cmd.Context(), client, api.Borrow, params, func(consent.Request) {
				a.note("Waiting for an answer in errand's popup, for up to %.0f minutes.", consent.Timeout.Minutes())
			})
			if err != nil {
				return err
			}
			return a.print(tab, render.Tabs([]protocol.Tab{tab}))
		},
	})
}
