package home

import (
	"os"
	"path/filepath"
)

// Purge deletes the person's data and errand's own browser, and lists what
// there was. It goes by name, since the home may hold other things too.
func (d Dir) Purge() ([]string, error) {
	removed := []string{}
	for _, path := range []string{d.Config(), d.Vault(), d.Consents(), d.Approvals(), d.Runs(), d.Attachments(), d.Routines(), d.Lists(), d.Schedules(), filepath.Dir(d.Log()), d.Hosts(), d.Path("browser")} {
		os.Remove(lockPath(path))
		if _, err := os.Lstat(path); err != nil {
			continue
		}
		if err := os.RemoveAll(path); err != nil {
			return removed, err
		}
		removed = append(removed, path)
	}
	return removed, nil
}
