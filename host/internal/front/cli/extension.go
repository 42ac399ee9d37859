package cli

import "github.com/spf13/cobra"

func (a *app) extensionCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "extension", Short: "Find the browser extension", Example: examples("extension path")}
	cmd.AddCommand(&cobra.Command{
		Use:     "path",
		Short:   `Print the extension's folder, for "Load unpacked"`,
		Example: cmd.Example,
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if err := a.home.Make(); err != nil {
				return err
			}
			in := a.installation()
			if err := in.UnpackExtension(); err != nil {
				return err
			}
			return a.print(map[string]string{"path": in.Extension()}, in.Extension())
		},
	})
	return cmd
}
