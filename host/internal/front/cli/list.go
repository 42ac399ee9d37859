package cli

import (
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"errand/host/internal/serve/api"
	"errand/host/internal/serve/lists"
	"errand/protocol"
)

// listFlags are the flags that run a routine for each row of a file.
type listFlags struct {
	path  string
	again bool
}

func (f *listFlags) declare(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.path, "each", "", "run it for each row of this CSV `file`, whose headings name the values")
	cmd.Flags().BoolVar(&f.again, "again", false, "with --each, also run the rows that were sent from this file before")
	cmd.MarkFlagsMutuallyExclusive("each", "tab")
}

// read returns the list, or nil if there is none.
func (f *listFlags) read(cmd *cobra.Command) (*lists.Params, error) {
	invalid := protocol.ReasonInvalid.Errorf
	if !cmd.Flags().Changed("each") {
		if f.again {
			return nil, invalid("--again goes with --each")
		}
		return nil, nil
	}
	file, err := os.Open(f.path)
	if err != nil {
		return nil, invalid("cannot read the list: %v", err)
	}
	defer file.Close()
	list := &lists.Params{Again: f.again}
	if list.CSV, err = io.ReadAll(io.LimitReader(file, lists.MaxBytes+1)); err != nil {
		return nil, invalid("cannot read the list: %v", err)
	}
	// A list is known by its path, from whichever folder it is started.
	if list.Name, err = filepath.Abs(f.path); err != nil {
		return nil, err
	}
	if target, err := filepath.EvalSymlinks(list.Name); err == nil {
		list.Name = target
	}
	return list, nil
}

// placeOutput resolves the output's name here, because the host has another working folder, and gives it to the list if there is one.
func placeOutput(p *api.RunParams) (err error) {
	if p.Output == "" {
		return nil
	}
	if p.Output, err = filepath.Abs(p.Output); err != nil || p.List == nil {
		return err
	}
	rows, _ := os.Stat(p.List.Name) // SameFile is false of a file that is not there
	if results, _ := os.Stat(p.Output); os.SameFile(rows, results) {
		return protocol.ReasonInvalid.Errorf("the results would overwrite the list; give --output another file")
	}
	p.List.Output, p.Output = p.Output, ""
	return nil
}
