package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"errand/host/internal/serve/api"
	"errand/installer"
	"errand/protocol"
)

// browserFlags say which browsers to install in or uninstall from.
type browserFlags struct {
	names   []string
	dataDir string
}

func (c *browserFlags) bind(cmd *cobra.Command) {
	cmd.Flags().StringSliceVar(&c.names, "browser", nil, "the browser's `name`: chrome, chromium, edge, brave or vivaldi; repeat it for several")
	cmd.Flags().StringVar(&c.dataDir, "user-data-dir", "", "the data `folder` that you start the browser with, if it is not the usual one")
}

// registrations returns those that the flags choose or, with no flags, all that exist.
func (c *browserFlags) registrations(cmd *cobra.Command, in installer.Installation) ([]installer.Registration, error) {
	known, err := in.Registrations()
	flags := cmd.Flags()
	switch {
	case err != nil:
		return nil, err
	case flags.Changed("user-data-dir") && c.dataDir == "", flags.Changed("browser") && len(c.names) == 0:
		// An unset shell variable must not turn one browser into all of them.
		return nil, protocol.ReasonInvalid.Errorf("--browser and --user-data-dir cannot be empty")
	case len(c.names) == 0 && c.dataDir == "":
		return known, nil
	}
	chosen, err := in.Choose(c.names, c.dataDir)
	if err != nil {
		return nil, protocol.ReasonInvalid.Errorf("%v", err)
	}
	return chosen, nil
}

func (a *app) installCommand() *cobra.Command {
	var c browserFlags
	var extensionID string
	cmd := &cobra.Command{
		Use:   "install",
		Short: "Set errand up in the browser you use, or upgrade it",
		Long: `Copy errand and its extension to a stable place, register them with the browsers
you choose, and show how to load the extension. Run it again to upgrade.`,
		Example: `  errand install
  errand install --browser chrome --browser brave
  errand install --user-data-dir ~/work-profile`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.install(cmd, &c, extensionID) },
	}
	c.bind(cmd)
	cmd.Flags().Func("extension-id", "also let the extension start errand under this `id`, which a store or your own packaging gave it", func(id string) error {
		if extensionID = id; len(id) != 32 || strings.Trim(id, "abcdefghijklmnop") != "" {
			return errors.New("give the 32 letters that the browser's extensions page shows")
		}
		return nil
	})
	return cmd
}

func (a *app) install(cmd *cobra.Command, c *browserFlags, extensionID string) error {
	in := a.installation()
	if err := a.home.Make(); err != nil {
		return err
	}
	chosen, err := c.registrations(cmd, in)
	if err == nil && len(chosen) == 0 {
		chosen, err = a.pickBrowsers(cmd.Context(), in)
	}
	if err != nil {
		return err
	}
	for i := range chosen {
		chosen[i].ExtensionID = cmp.Or(extensionID, chosen[i].ExtensionID)
	}
	binary, err := os.Executable()
	if err != nil {
		return err
	}
	changes, err := in.Install(binary, chosen)
	if err != nil {
		return err
	}

	hosts, _ := api.Hosts(a.home) // it only chooses the advice
	text := "Wrote:\n  " + strings.Join(changes.Written, "\n  ") + "\n"
	for _, note := range changes.Notes {
		text += "\n" + note + "\n"
	}
	var names []string
	var awaited []installer.Registration
	for _, r := range chosen {
		names = append(names, r.Name)
		connected := slices.ContainsFunc(hosts, func(h api.Host) bool { return r.Starts(h.Name) })
		switch {
		case connected && changes.Upgraded:
			text += fmt.Sprintf("\nUpgraded. To finish in %s, open %s and press errand's reload button. That ends any run under way.\n", r.Title(), r.ExtensionsPage())
		case connected:
			text += fmt.Sprintf("\nerrand is up to date and connected in %s.\n", r.Title())
		case in.CheckLoaded(r) == nil:
			text += fmt.Sprintf("\nThe extension is already loaded in %s. It connects when you next open the browser, or errand's popup.\n", r.Title())
		case r.ExtensionID != "":
			text += fmt.Sprintf("\nNow add the extension %s to %s, from where you got its id.\n", r.ExtensionID, r.Title())
			awaited = append(awaited, r)
		default:
			text += loadSteps(r, in.Extension())
			awaited = append(awaited, r)
		}
	}
	if _, err := exec.LookPath("errand"); err != nil {
		text += fmt.Sprintf("\nerrand is not on your PATH. Its stable place is %s.\n", in.Binary())
	}
	result := map[string]any{"browsers": names, "extension": in.Extension(), "written": changes.Written, "upgraded": changes.Upgraded, "notes": append([]string{}, changes.Notes...)}
	if err := a.print(result, text); err != nil {
		return err
	}
	if a.interactive() {
		a.awaitExtension(cmd.Context(), awaited)
	}
	return nil
}

// pickBrowsers chooses the only browser there is, or asks. It never registers several unasked.
func (a *app) pickBrowsers(ctx context.Context, in installer.Installation) ([]installer.Registration, error) {
	var names []string
	var menu string
	for _, b := range in.Browsers() {
		if err := b.Usable(); err != nil {
			a.note("%v.", err)
			continue
		}
		names = append(names, b.Name)
		menu += fmt.Sprintf("  %d  %s\n", len(names), b.Title)
	}
	switch {
	case len(names) == 0:
		return nil, protocol.ReasonUnavailable.Errorf("found no Chrome, Chromium, Edge, Brave or Vivaldi that can start errand; " +
			"install one, or name yours with --browser or --user-data-dir if it is in an unusual place")
	case len(names) == 1:
		return in.Choose(names, "")
	case !a.interactive():
		return nil, protocol.ReasonInvalid.Errorf("found several browsers; choose with --browser: %s", strings.Join(names, ", "))
	}
	for answers := bufio.NewReader(a.stdin); ; {
		fmt.Fprintf(a.stderr, "%sInstall errand in which? Give one number or several: ", menu)
		line, err := readUntilDone(ctx, func() ([]byte, error) { return answers.ReadBytes('\n') })
		if err != nil {
			a.note("")
			return nil, protocol.ReasonCancelled.Errorf("no browser was chosen, and nothing was installed")
		}
		picked := strings.Fields(strings.ReplaceAll(string(line), ",", " "))
		for i, word := range picked {
			if n, err := strconv.Atoi(word); err == nil && 1 <= n && n <= len(names) {
				picked[i] = names[n-1]
			}
		}
		if chosen, err := in.Choose(picked, ""); err == nil && len(chosen) > 0 {
			return chosen, nil
		}
	}
}

func loadSteps(r installer.Registration, folder string) string {
	paste := map[string]string{"darwin": "press Cmd+Shift+G and paste the path", "windows": "paste the path"}[runtime.GOOS]
	if paste == "" {
		paste = "press Ctrl+L and paste the path"
	}
	return fmt.Sprintf(`
Now load the extension in %s, once for each profile that should have it:
  1. Open %s
  2. Turn on "Developer mode".
  3. Press "Load unpacked" and choose this folder (%s):
       %s
`, r.Title(), r.ExtensionsPage(), paste, folder)
}

// awaitExtension tells the person as each browser connects. The installation is complete whether or not they wait.
func (a *app) awaitExtension(ctx context.Context, awaited []installer.Registration) {
	if len(awaited) == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, 10*time.Minute)
	defer cancel()
	a.note("\nWaiting for the extension to connect. Ctrl-C stops waiting.")
	for len(awaited) > 0 {
		host, err := a.awaitHost(ctx, nil, func(h api.Host) bool {
			return slices.ContainsFunc(awaited, func(r installer.Registration) bool { return r.Starts(h.Name) })
		})
		if errors.Is(err, context.Canceled) {
			a.note("") // past the ^C
		}
		if err != nil {
			a.note("Not connected yet. Once the extension is loaded, `errand doctor` tests it.")
			return
		}
		awaited = slices.DeleteFunc(awaited, func(r installer.Registration) bool { return r.Starts(host.Name) })
		a.note("%s, as %s.", style(a.stderr).Good("Connected"), host.Name)
	}
	a.note("Open errand from the browser's extensions menu, or press Alt+Shift+E, and type a task.")
}
