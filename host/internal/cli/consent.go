package cli

import (
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"errand/host/internal/consent"
	"errand/host/internal/home"
	"errand/host/internal/site"
	"errand/protocol"
)

func (a *app) consentCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "consent",
		Short: "List, give and take back standing consent for sites",
		Long: `Runs and other agents ask before they visit a site that you did not name, and
before they borrow a tab. Standing consent for a site answers for you.`,
		Example: `  errand consent list
  errand consent give example.com
  errand consent revoke example.com`,
	}
	var borrow bool
	give := &cobra.Command{
		Use:   "give SITE",
		Short: "Let runs and other agents visit a site without asking",
		Args:  cobra.ExactArgs(1),
		RunE: withConsents(func(store *consent.Store, name string) error {
			kind := consent.Visit
			if borrow {
				kind = consent.Borrow
			}
			if err := store.Grant(kind, name); err != nil {
				return err
			}
			return a.print(map[string]any{"site": name, "kind": kind}, fmt.Sprintf("Consent to %s stands for all of %s.", kind, name))
		}),
	}
	give.Flags().BoolVar(&borrow, "borrow", false, "let them borrow your tabs on the site instead")
	cmd.AddCommand(&cobra.Command{
		Use:   "list",
		Short: "List the sites that your consent stands for",
		Args:  cobra.NoArgs,
		RunE:  withConsents(func(store *consent.Store, _ string) error { return a.listConsents(store) }),
	}, give, &cobra.Command{
		Use:   "revoke SITE",
		Short: "Take back all standing consent for a site",
		Args:  cobra.ExactArgs(1),
		RunE:  withConsents(a.revokeConsent),
	})
	return cmd
}

// withConsents makes the body of a command whose argument, if it has one, is a site.
func withConsents(run func(store *consent.Store, name string) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) error {
		var name string
		if len(args) > 0 {
			if name = site.Parse(args[0]); name == "" {
				return protocol.ReasonInvalid.Errorf("%.80q is not a site; give one such as example.com or localhost:3000", args[0])
			}
		}
		dir, err := home.Find()
		if err != nil {
			return err
		}
		return run(consent.NewStore(dir), name)
	}
}

func (a *app) listConsents(store *consent.Store) error {
	grants, err := store.List()
	if err != nil {
		return err
	}
	var rows [][]string
	for _, g := range grants {
		rows = append(rows, []string{g.Site, string(g.Kind), "since " + g.Since.Local().Format(time.DateOnly)})
	}
	if len(rows) == 0 && !a.json {
		a.note("No consent stands for any site.")
	}
	return a.print(map[string]any{"consents": grants}, aligned(rows))
}

func (a *app) revokeConsent(store *consent.Store, name string) error {
	grants, err := store.List()
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(grants, func(g consent.Grant) bool { return g.Site == name }) {
		return protocol.ReasonNotFound.Errorf("no consent stands for %s; see `errand consent list`", name)
	}
	if err := store.Revoke(name); err != nil {
		return err
	}
	return a.print(map[string]string{"revoked": name}, "Revoked "+name+".")
}
