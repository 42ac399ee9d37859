package daemon

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"errand/host/internal/door"
	"errand/host/internal/serve/api"
	"errand/host/internal/state/vault"
	"errand/protocol"
)

// isDocument reports whether a file is named as one that errand reads.
func isDocument(path string) bool {
	return slices.Contains([]string{".pdf", ".xlsx", ".csv", ".tsv", ".txt", ".png", ".jpg", ".jpeg"}, strings.ToLower(filepath.Ext(path)))
}

// ReadAlone and PictureAlone serve a call about a file of the person's, for which no browser has to be running.
func ReadAlone(ctx context.Context, v *vault.Vault, p api.ReadParams) (api.Page, error) {
	return read(ctx, alone(v), api.Call{}, p)
}

// PictureAlone is described with ReadAlone.
func PictureAlone(ctx context.Context, v *vault.Vault, p api.ScreenshotParams) (protocol.Picture, error) {
	return screenshot(ctx, alone(v), api.Call{}, p)
}

// alone returns a session without tabs.
func alone(v *vault.Vault) *directSession {
	return &directSession{door: door.New(nil, door.Options{Secrets: v.Secrets, AnyFile: true})}
}

// shareFiles lets another agent read what a run of its own has downloaded.
func (d *Daemon) shareFiles(call api.Call, run *door.Door) {
	if files := run.Files(); call.Caller == api.Remote && len(files) > 0 {
		if s, err := d.openDirect(call); err == nil {
			s.door.AllowFiles(files...)
		}
	}
}

// checkDestination refuses, before anything is clicked, a place to which a download cannot be moved.
// Another agent may only make a new document: a site's bytes under any name could be a program or its settings.
func checkDestination(call api.Call, p api.ActParams) error {
	if p.Output == "" {
		return nil
	}
	folder := filepath.Dir(p.Output)
	info, missing := os.Lstat(p.Output)
	switch {
	case p.Action.Op != protocol.OpDownload || !filepath.IsAbs(p.Output):
		return protocol.ReasonInvalid.Errorf("an output is for a download, and must be an absolute path")
	case call.Caller == api.Remote && (missing == nil || !isDocument(p.Output)):
		return protocol.ReasonOutOfScope.Errorf("a remote session saves only to a new file that is named as a document, such as bill.pdf")
	case isFolder(p.Output):
		folder = p.Output
	case missing == nil && !info.Mode().IsRegular():
		return protocol.ReasonInvalid.Errorf("%s is a link or a device; name a file or a folder", p.Output)
	}
	probe, err := os.CreateTemp(folder, ".errand-*")
	if err != nil {
		return protocol.ReasonInvalid.Errorf("nothing can be saved in %s: %v", folder, errors.Unwrap(err))
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// moveDownload moves the file that a download saved to the caller's output, and says so in its receipt.
func (s *directSession) moveDownload(r *protocol.Receipt, output string) {
	saved := r.Value
	if isFolder(output) {
		output = filepath.Join(output, filepath.Base(saved))
	}
	if err := move(saved, output); err != nil {
		r.Outcome, r.Reason, r.Detail = protocol.Unconfirmed, protocol.ReasonInternal, "the file is at "+saved+", and could not be moved: "+err.Error()
		return
	}
	s.door.AllowFiles(output)
	r.Value, r.Confirmed = output, append(r.Confirmed, "it was moved to "+output)
	for i, d := range r.Changes.Downloads {
		if d.Path == saved {
			r.Changes.Downloads[i].Path = output
		}
	}
}

// move renames a file, by way of a copy if it goes to another disk.
func move(from, to string) error {
	if os.Rename(from, to) == nil {
		return nil
	}
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	copied, err := os.CreateTemp(filepath.Dir(to), ".errand-*")
	if err != nil {
		return err
	}
	defer os.Remove(copied.Name())
	_, err = io.Copy(copied, source)
	if err := cmp.Or(err, copied.Close(), source.Close()); err != nil {
		return err
	}
	if err := os.Rename(copied.Name(), to); err != nil {
		return err
	}
	return os.Remove(from)
}
