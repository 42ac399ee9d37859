package cli

import (
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"errand/host/internal/scope/consent"
	"errand/host/internal/state/site"
	"errand/protocol"
)

func (a *app) consentCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "consent",
		Short: "List, give and take back standing consent for sites",
		Long: `Runs and other agents ask before they visit a site that you did not name, and
before they borrow a tab. Standing consent for a site answers for you.

The list also has the actions that you approved with "errand approve --always".`,
		Example: `  errand consent list
  errand consent give example.com
  errand consent revoke example.com`,
	}
	var borrow bool
	give := &cobra.Command{
		Use:     "give SITE",
		Short:   "Let runs and other agents visit a site without asking",
		Example: examples("consent give example.com", "consent give example.com --borrow"),
		Args:    cobra.ExactArgs(1),
		RunE: withSite(func(name string) error {
			kind := consent.Visit
			if borrow {
				kind = consent.Borrow
			}
			if err := a.consents().Grant(kind, name); err != nil {
				return err
			}
			return a.print(map[string]any{"site": name, "kind": kind}, fmt.Sprintf("Consent to %s stands for all of %s.", kind, name))
		}),
	}
	give.Flags().BoolVar(&borrow, "borrow", false, "let them borrow your tabs on the site instead")
	var action string
	revoke := &cobra.Command{
		Use:     "revoke SITE",
		Short:   "Take back all standing consent for a site",
		Example: examples("consent revoke example.com", "consent revoke example.com --action 'Close issue'"),
		Args:    cobra.ExactArgs(1),
	}
	revoke.Flags().StringVar(&action, "action", "", "take back only the approval of the action of this `name`")
	revoke.RunE = withSite(func(name string) error {
		if revoke.Flags().Changed("action") {
			return a.revokeApproval(name, action)
		}
		return a.revokeConsent(name)
	})
	cmd.AddCommand(&cobra.Command{
		Use:     "list",
		Short:   "List the sites that your consent stands for",
		Example: examples("consent list"),
		Args:    cobra.NoArgs,
		RunE:    a.listConsents,
	}, give, revoke)
	return cmd
}

// withSite makes the body of a command whose argument is a site.
func withSite(run func(name string) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) error {
		name := site.Parse(args[0])
		if name == "" {
			return protocol.ReasonInvalid.Errorf("%.80q is not a site; give one such as example.com or localhost:3000", args[0])
		}
		return run(name)
	}
}

func (a *app) listConsents(*cobra.Command, []string) error {
	grants, err := a.consents().List()
	if err != nil {
		return err
	}
	var rows [][]string
	for _, g := range grants {
		what := string(g.Kind)
		if g.Kind == consent.Approve {
			what += fmt.Sprintf(" %q (%s)", g.Action, g.Effect)
		}
		rows = append(rows, []string{g.Site, what, "since " + g.Since.Local().Format(time.DateOnly)})
	}
	return a.printList(map[string]any{"consents": grants}, rows, "No consent stands for any site.")
}

func (a *app) revokeConsent(name string) error {
	grants, err := a.consents().List()
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(grants, func(g consent.Grant) bool { return g.Site == name }) {
		return protocol.ReasonNotFound.Errorf("no consent stands for %s; see `errand consent list`", name)
	}
	if err := a.consents().Revoke(name); err != nil {
		return err
	}
	return a.print(map[string]string{"revoked": name}, "Revoked "+name+".")
}

func (a *app) revokeApproval(name, action string) error {
	grants, err := a.consents().List()
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(grants, func(g consent.Grant) bool { return g.Kind == consent.Approve && g.Site == name && g.Action == action }) {
		return protocol.ReasonNotFound.Errorf("no approval stands for %.120q on %s; see `errand consent list`", action, name)
	}
	if err := a.consents().RevokeApproval(name, action); err != nil {
		return err
	}
	return a.print(map[string]string{"revoked": name, "action": action}, fmt.Sprintf("errand will ask again for %q on %s.", action, name))
}
