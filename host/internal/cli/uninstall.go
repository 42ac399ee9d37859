package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"errand/host/internal/config"
	"errand/host/internal/home"
	"errand/host/internal/vault"
	"errand/installer"
)

func (a *app) uninstallCommand() *cobra.Command {
	var c choice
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

func (a *app) uninstall(cmd *cobra.Command, c *choice, purge bool) error {
	dir, err := home.Find()
	if err != nil {
		return err
	}
	in := installer.ThisSystem().At(string(dir))
	chosen, err := c.registrations(cmd, in)
	if err != nil {
		return err
	}
	removed := []string{}
	if purge {
		if removed, err = purgeHome(cmd.Context(), dir, in); err != nil {
			return err
		}
	}
	gone, err := in.Uninstall(chosen)
	if err != nil {
		return err
	}
	removed = append(removed, gone...)
	if purge {
		os.Remove(string(dir)) // only if it is empty
	}

	text := "There was nothing to remove.\n"
	if len(removed) > 0 {
		text = "Removed:\n  " + strings.Join(removed, "\n  ") + "\n"
		for _, r := range chosen {
			text += fmt.Sprintf("\nTo finish in %s, open %s and remove errand.\n", r.Title(), r.ExtensionsPage())
		}
		if !purge {
			text += fmt.Sprintf("\nYour runs, routines and settings stay in %s.\n", dir)
		}
	}
	return a.print(map[string]any{"removed": removed}, text)
}

// purgeHome deletes the person's data. It goes by name, since ERRAND_HOME may hold other things too.
func purgeHome(ctx context.Context, dir home.Dir, in installer.Installation) ([]string, error) {
	if _, err := in.Stop(ctx); err != nil {
		return nil, err
	}
	removed := []string{}
	v := vault.Open(dir)
	if _, err := os.Stat(v.Path()); err == nil {
		if err := v.Erase(); err != nil {
			return nil, err
		}
		removed = append(removed, v.Path())
	}
	for _, path := range []string{
		dir.Runs(), dir.Routines(), config.Path(dir), dir.Path("consents.json"), filepath.Dir(dir.Log()), dir.Hosts(), filepath.Dir(in.Profile()),
	} {
		if _, err := os.Lstat(path); err != nil {
			continue
		}
		if err := os.RemoveAll(path); err != nil {
			return nil, err
		}
		removed = append(removed, path)
	}
	for _, name := range []string{"config", "vault", "consents"} {
		os.Remove(dir.Path("." + name + ".json.lock"))
	}
	return removed, nil
}
