package cli

import (
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"errand/host/internal/door/document"
)

func (a *app) uninstallCommand() *cobra.Command {
	var c browserFlags
	var purge bool
	cmd := &cobra.Command{
		Use:   "uninstall",
		Short: "Remove what install wrote",
		Long: `Remove errand from the chosen browsers, or from all. Your runs, routines,
settings, key and secrets stay unless you add --purge.`,
		Example: `  errand uninstall --browser edge
  errand uninstall --purge`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.uninstall(cmd, &c, purge) },
	}
	c.bind(cmd)
	cmd.Flags().BoolVar(&purge, "purge", false, "also delete runs, routines, settings, keys, secrets and errand's own browser profile")
	cmd.MarkFlagsMutuallyExclusive("purge", "browser")
	cmd.MarkFlagsMutuallyExclusive("purge", "user-data-dir")
	return cmd
}

func (a *app) uninstall(cmd *cobra.Command, c *browserFlags, purge bool) error {
	in := a.installation()
	chosen, err := c.registrations(cmd, in)
	if err != nil {
		return err
	}
	removed := []string{}
	if purge {
		if removed, err = a.purge(cmd.Context()); err != nil {
			return err
		}
	}
	gone, err := in.Uninstall(chosen)
	if err != nil {
		return err
	}
	removed = append(removed, gone...)
	if purge {
		os.Remove(string(a.home)) // only if it is empty
	}

	text := "There was nothing to remove.\n"
	if len(removed) > 0 {
		text = "Removed:\n  " + strings.Join(removed, "\n  ") + "\n"
		for _, r := range chosen {
			text += fmt.Sprintf("\nTo finish in %s, open %s and remove errand.\n", r.Title(), r.ExtensionsPage())
		}
		if !purge {
			text += fmt.Sprintf("\nYour runs, routines and settings stay in %s.\n", a.home)
		}
	}
	return a.print(map[string]any{"removed": removed}, text)
}

// purge deletes the person's data.
func (a *app) purge(ctx context.Context) ([]string, error) {
	if _, err := a.installation().Stop(ctx); err != nil {
		return nil, err
	}
	if err := a.vault().EraseKeychain(); err != nil {
		return nil, err
	}
	if cache, err := document.CacheDir(); err == nil {
		_ = os.RemoveAll(cache) // it holds nothing of the person's
	}
	return a.home.Purge()
}
