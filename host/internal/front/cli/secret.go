package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"errand/host/internal/state/vault"
	"errand/protocol"
)

func (a *app) secretCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "secret",
		Short: "Keep passwords that errand types but a model never sees",
		Long: `A secret has a name, an origin and a value. A task refers to it by name. errand
types the value only into a frame of that origin, and masks it everywhere else.`,
		Example: examples("secret set shop-password --origin https://shop.example.com", "secret list"),
	}
	cmd.AddCommand(a.secretSetCommand(), &cobra.Command{
		Use: "list", Short: "List the secrets' names and origins", Example: examples("secret list"),
		Args: cobra.NoArgs, RunE: a.listSecrets,
	}, &cobra.Command{
		Use: "delete NAME", Aliases: []string{"rm", "remove"}, Short: "Delete a secret", Example: examples("secret delete shop-password"),
		Args: cobra.ExactArgs(1), RunE: a.deleteSecret,
	})
	return cmd
}

func (a *app) listSecrets(*cobra.Command, []string) error {
	secrets, err := a.vault().List()
	if err != nil {
		return err
	}
	var rows [][]string
	for _, s := range secrets {
		rows = append(rows, []string{s.Name, s.Origin, string(s.Place)})
	}
	return a.printList(map[string]any{"secrets": secrets}, rows, "There are no secrets. Store one with `errand secret set NAME --origin URL`.")
}

func (a *app) deleteSecret(_ *cobra.Command, args []string) error {
	if err := a.vault().DeleteSecret(args[0]); err != nil {
		return err
	}
	return a.print(map[string]string{"deleted": args[0]}, "Deleted "+args[0]+".")
}

func (a *app) secretSetCommand() *cobra.Command {
	var origin string
	cmd := &cobra.Command{
		Use:     "set NAME --origin URL",
		Aliases: []string{"add"},
		Short:   "Store a secret, read from a prompt or from stdin",
		Example: `  errand secret set shop-password --origin https://shop.example.com
  pass show shop | head -n 1 | errand secret set shop-password --origin https://shop.example.com`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) > 1 {
				return errValueInArguments("value")
			}
			return cobra.ExactArgs(1)(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if _, err := vault.Check(args[0], origin); err != nil {
				return err
			}
			value, err := a.readHidden(cmd.Context(), "Value of "+args[0])
			if err != nil {
				return err
			}
			s, err := a.vault().SetSecret(vault.Secret{Name: args[0], Origin: origin, Value: value})
			if err != nil {
				return err
			}
			return a.print(s, fmt.Sprintf("Stored %s, for %s only, in %s.", s.Name, s.Origin, a.placeName(s.Place)))
		},
	}
	cmd.Flags().StringVar(&origin, "origin", "", "the `URL` of the only origin that it may be typed into")
	_ = cmd.MarkFlagRequired("origin") // it fails only for a flag that does not exist
	return cmd
}

func errValueInArguments(what string) error {
	return protocol.ReasonInvalid.Errorf("other programs and your shell's history can see a command line: leave the %s out, and type it at the prompt or pipe it in", what)
}

func (a *app) placeName(place vault.Place) string {
	if place == vault.Keychain {
		return "the system's keychain"
	}
	return a.home.Vault() + ", which only you can read"
}
