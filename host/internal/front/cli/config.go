package cli

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"errand/host/internal/state/config"
	"errand/host/internal/state/vault"
	"errand/protocol"
)

func (a *app) configCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "config",
		Short: "Show or change the model, the lists of sites and the budgets",
		Long: `With no subcommand, list every setting. A change holds from the next run or action;
no browser needs a restart.`,
		Example: `  errand config set model.provider anthropic
  errand config set model.key
  errand config add sites.deny bank.example
  errand config unset budget.steps`,
		Args: cobra.NoArgs,
		RunE: a.listSettings,
	}
	cmd.AddCommand(&cobra.Command{
		Use: "list", Aliases: []string{"show"}, Short: "List every setting", Example: examples("config list --json"),
		Args: cobra.NoArgs, RunE: a.listSettings,
	}, &cobra.Command{
		Use: "get NAME", Short: "Print one setting, or nothing if it has its default", Example: examples("config get budget.steps"),
		Args: cobra.ExactArgs(1), ValidArgsFunction: completeFirst(settingNames), RunE: a.getSetting,
	}, &cobra.Command{
		Use: "set NAME [VALUE...]", Short: "Change a setting; model.key is read from a prompt or from stdin",
		Example: examples("config set budget.steps 150", "config set model.key"),
		Args:    cobra.MinimumNArgs(1), ValidArgsFunction: completeFirst(settingNames), RunE: a.setSetting,
	}, &cobra.Command{
		Use: "unset NAME", Short: "Restore a setting's default, or delete model.key", Example: examples("config unset budget.steps"),
		Args: cobra.ExactArgs(1), ValidArgsFunction: completeFirst(settingNames), RunE: a.unsetSetting,
	}, &cobra.Command{
		Use: "add LIST SITE...", Short: "Add sites to sites.allow or sites.deny", Example: examples("config add sites.deny bank.example"),
		Args: cobra.MinimumNArgs(2), ValidArgsFunction: completeFirst(listNames), RunE: a.changeList(config.Setting.Add),
	}, &cobra.Command{
		Use: "remove LIST SITE...", Short: "Take sites out of sites.allow or sites.deny", Example: examples("config remove sites.deny bank.example"),
		Args: cobra.MinimumNArgs(2), ValidArgsFunction: completeFirst(listNames), RunE: a.changeList(config.Setting.Remove),
	}, &cobra.Command{
		Use: "path", Short: "Print where the settings are kept", Example: examples("config path"), Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return a.print(map[string]string{"path": a.home.Config()}, a.home.Config())
		},
	})
	return cmd
}

func (a *app) listSettings(_ *cobra.Command, _ []string) error {
	c, err := config.Load(a.home)
	if err != nil {
		return err
	}
	keys := map[config.Role]bool{}
	values := map[string]any{}
	var rows [][]string
	for _, s := range c.Settings() {
		values[s.Name] = s.Value()
		rows = append(rows, []string{s.Name, cmp.Or(valueText(s, ", "), "-"), s.About})
		if group, isServer := strings.CutSuffix(s.Name, ".base_url"); isServer {
			role := config.Role(group)
			place, err := a.vault().KeyPlace(c.Of(role).Server())
			if err != nil {
				return err
			}
			keyText := "-"
			if keys[role] = place != ""; keys[role] {
				keyText = "in the " + string(place)
			}
			rows = append(rows, []string{role.KeyName(), keyText, "the key for that server"})
		}
	}
	if config.ReadEnv(os.Getenv) != (config.Env{}) && !a.json {
		a.note("This shell's environment also sets the model. `errand doctor` shows which one a run from here uses.")
	}
	return a.print(map[string]any{"path": a.home.Config(), "settings": values, "key_stored": keys[config.Chooser],
		"judge_key_stored": keys[config.Judge], "verifier_key_stored": keys[config.Verifier]}, aligned(rows))
}

func (a *app) getSetting(_ *cobra.Command, args []string) error {
	if _, isKey := config.RoleOfKey(args[0]); isKey {
		return protocol.ReasonInvalid.Errorf("errand never prints the key; `errand config` says whether one is stored")
	}
	c, err := config.Load(a.home)
	if err != nil {
		return err
	}
	s, err := c.Setting(args[0])
	if err != nil {
		return err
	}
	return a.print(map[string]any{"name": s.Name, "value": s.Value()}, valueText(s, "\n"))
}

func (a *app) setSetting(cmd *cobra.Command, args []string) error {
	name, values := args[0], args[1:]
	role, isKey := config.RoleOfKey(name)
	if !isKey {
		return a.changeSetting(name, func(s config.Setting) error {
			if len(values) == 0 {
				return protocol.ReasonInvalid.Errorf("give %s a value (%s), or restore its default with `errand config unset %[1]s`", name, s.About)
			}
			return s.Set(values...)
		})
	}
	if len(values) > 0 {
		return errValueInArguments("key")
	}
	key, err := a.readHidden(cmd.Context(), "The "+string(role)+"'s key")
	if err != nil {
		return err
	}
	var place vault.Place
	c, err := config.Update(a.home, func(c *config.Config) (err error) {
		place, err = c.StoreKey(role, a.vault(), key)
		return err
	})
	if err != nil {
		return err
	}
	return a.print(map[string]any{"name": name, "server": c.Of(role).Server(), "place": place},
		fmt.Sprintf("Stored the key for %s in %s. `errand doctor` tries it.", c.Of(role).Server(), a.placeName(place)))
}

func (a *app) unsetSetting(_ *cobra.Command, args []string) error {
	role, isKey := config.RoleOfKey(args[0])
	if !isKey {
		return a.changeSetting(args[0], func(s config.Setting) error { return s.Set() })
	}
	c, err := config.Load(a.home)
	if err != nil {
		return err
	}
	server := c.Of(role).Server()
	if server == "" {
		return protocol.ReasonInvalid.Errorf("each key belongs to a server, and none is set: set %s.provider or %[1]s.base_url to the one whose key should go", role)
	}
	if err := a.vault().DeleteKey(server); err != nil {
		return err
	}
	return a.print(map[string]any{"name": args[0], "value": nil}, "No key is stored for "+server+".")
}

func (a *app) changeList(change func(config.Setting, ...string) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) error {
		return a.changeSetting(args[0], func(s config.Setting) error {
			if !s.IsList() {
				return protocol.ReasonInvalid.Errorf("%s is not a list: use `errand config set`", s.Name)
			}
			return change(s, args[1:]...)
		})
	}
}

func (a *app) changeSetting(name string, change func(config.Setting) error) error {
	var s config.Setting
	_, err := config.Update(a.home, func(c *config.Config) (err error) {
		if s, err = c.Setting(name); err != nil {
			return err
		}
		return change(s)
	})
	if err != nil {
		return err
	}
	return a.print(map[string]any{"name": s.Name, "value": s.Value()}, s.Name+": "+cmp.Or(valueText(s, ", "), "not set"))
}

func valueText(s config.Setting, separator string) string {
	switch value := s.Value().(type) {
	case nil:
		return ""
	case []string:
		return strings.Join(value, separator)
	default:
		return fmt.Sprint(value)
	}
}
