package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"errand/host/internal/config"
	"errand/host/internal/home"
	"errand/host/internal/vault"
	"errand/protocol"
)

// withVault makes the body of a command that needs errand's home and its vault.
func withVault(run func(cmd *cobra.Command, args []string, dir home.Dir, v *vault.Vault) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		dir, err := home.Find()
		if err != nil {
			return err
		}
		return run(cmd, args, dir, vault.Open(dir))
	}
}

func (a *app) secretCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "secret",
		Short: "Keep passwords that errand types but a model never sees",
		Long: `A secret has a name, an origin and a value. A task refers to it by name. errand
types the value only into a frame of that origin, and masks it everywhere else.`,
	}
	cmd.AddCommand(a.secretSetCommand(), &cobra.Command{
		Use:   "list",
		Short: "List the secrets' names and origins",
		Args:  cobra.NoArgs,
		RunE: withVault(func(_ *cobra.Command, _ []string, _ home.Dir, v *vault.Vault) error {
			secrets, err := v.List()
			if err != nil {
				return err
			}
			var rows [][]string
			for _, s := range secrets {
				rows = append(rows, []string{s.Name, s.Origin, string(s.Place)})
			}
			if len(rows) == 0 && !a.json {
				a.note("There are no secrets. Store one with `errand secret set NAME --origin URL`.")
			}
			return a.print(map[string]any{"secrets": secrets}, aligned(rows))
		}),
	}, &cobra.Command{
		Use:     "delete NAME",
		Aliases: []string{"rm", "remove"},
		Short:   "Delete a secret",
		Args:    cobra.ExactArgs(1),
		RunE: withVault(func(_ *cobra.Command, args []string, _ home.Dir, v *vault.Vault) error {
			if err := v.DeleteSecret(args[0]); err != nil {
				return err
			}
			return a.print(map[string]string{"deleted": args[0]}, "Deleted "+args[0]+".")
		}),
	})
	return cmd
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
		RunE: withVault(func(cmd *cobra.Command, args []string, _ home.Dir, v *vault.Vault) error {
			if _, err := vault.Check(args[0], origin); err != nil {
				return err
			}
			value, err := a.readHidden(cmd.Context(), "Value of "+args[0])
			if err != nil {
				return err
			}
			s, err := v.SetSecret(vault.Secret{Name: args[0], Origin: origin, Value: value})
			if err != nil {
				return err
			}
			return a.print(s, fmt.Sprintf("Stored %s, for %s only, in %s.", s.Name, s.Origin, placeName(v, s.Place)))
		}),
	}
	cmd.Flags().StringVar(&origin, "origin", "", "the `URL` of the only origin that it may be typed into")
	_ = cmd.MarkFlagRequired("origin") // it fails only for a flag that does not exist
	return cmd
}

func errValueInArguments(what string) error {
	return protocol.ReasonInvalid.Errorf("other programs and your shell's history can see a command line: leave the %s out, and type it at the prompt or pipe it in", what)
}

func placeName(v *vault.Vault, place vault.Place) string {
	if place == vault.Keychain {
		return "the system's keychain"
	}
	return v.Path() + ", which only you can read"
}

// readHidden reads one value: at a terminal without showing it, and otherwise all of stdin.
func (a *app) readHidden(ctx context.Context, prompt string) (string, error) {
	// Room for the longest value in UTF-16, and for telling that one is longer.
	read := func() ([]byte, error) { return io.ReadAll(io.LimitReader(a.stdin, 4*vault.MaxValue)) }
	if isTerminal(a.stdin) {
		fd := int(a.stdin.(*os.File).Fd())
		state, err := term.GetState(fd)
		if err != nil {
			return "", err
		}
		defer func() {
			_ = term.Restore(fd, state) // after Ctrl-C the echo is still off
			a.note("")
		}()
		fmt.Fprintf(a.stderr, "%s (not shown): ", prompt)
		read = func() ([]byte, error) { return term.ReadPassword(fd) }
	}
	data, err := readUntilDone(ctx, read)
	value := strings.TrimRight(string(config.UTF8(data)), "\r\n")
	if strings.ContainsRune(value, utf8.RuneError) {
		return "", protocol.ReasonInvalid.Errorf("the value has a character that cannot be read: give it as UTF-8")
	}
	return value, err
}

// readUntilDone makes a read that cannot be interrupted, and gives it up when ctx ends.
func readUntilDone(ctx context.Context, read func() ([]byte, error)) ([]byte, error) {
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return data, err
	case <-ctx.Done():
		return nil, protocol.ReasonCancelled.Errorf("stopped; nothing was changed")
	}
}

// aligned lays rows out in columns.
func aligned(rows [][]string) string {
	var out strings.Builder
	w := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(w, strings.Join(row, "\t"))
	}
	w.Flush()
	return out.String()
}
