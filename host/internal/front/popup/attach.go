package popup

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"time"

	"errand/host/internal/serve/api"
	"errand/host/internal/state/home"
	"errand/protocol"
)

// A page cannot tell where a file is, so it sends the content, and a run uploads the host's copy.
const (
	maxAttachment = 25 << 20
	// attachmentLife lets a task that failed be run again.
	attachmentLife = 24 * time.Hour
)

// attachments is the folder of the copies. Each is in a folder of its own, so that it keeps its name.
type attachments string

type attachParams struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// An attachmentID names a copy by its folder.
type attachmentID struct {
	ID string `json:"id"`
}

func (p *presenter) attachments() attachments { return attachments(p.Home.Attachments()) }

func (p *presenter) attach(_ context.Context, file attachParams) (attachmentID, error) {
	p.Warn(p.attachments().prune(), "deleting old attachments")
	id, err := p.attachments().add(file.Name, file.Data)
	return attachmentID{id}, err
}

func (p *presenter) detach(_ context.Context, file attachmentID) (api.None, error) {
	return api.None{}, p.attachments().remove(file.ID)
}

func (a attachments) add(name string, data []byte) (id string, _ error) {
	switch {
	case !isOneName(name):
		return "", protocol.ReasonInvalid.Errorf("%.80q cannot be the name of a file here; rename it", name)
	case len(data) > maxAttachment:
		return "", protocol.ReasonInvalid.Errorf("%.80q is larger than the limit of %d MB", name, maxAttachment>>20)
	}
	id = rand.Text()[:10]
	return id, home.WriteFile(filepath.Join(string(a), id, name), data)
}

// paths returns where the copies with these ids are.
func (a attachments) paths(ids []string) (paths []string, _ error) {
	for _, id := range ids {
		folder := filepath.Join(string(a), id)
		files, err := os.ReadDir(folder)
		if !isOneName(id) || err != nil || len(files) != 1 {
			return nil, protocol.ReasonNotFound.Errorf("errand keeps an attached file for a day, and one of these is gone; remove it, and attach it again")
		}
		paths = append(paths, filepath.Join(folder, files[0].Name()))
	}
	return paths, nil
}

func (a attachments) remove(id string) error {
	if !isOneName(id) {
		return protocol.ReasonInvalid.Errorf("%.80q is no attached file", id)
	}
	return os.RemoveAll(filepath.Join(string(a), id))
}

func (a attachments) prune() (err error) {
	folders, _ := os.ReadDir(string(a)) // there may be none yet
	for _, folder := range folders {
		if info, statErr := folder.Info(); statErr == nil && time.Since(info.ModTime()) > attachmentLife {
			err = errors.Join(err, a.remove(folder.Name()))
		}
	}
	return err
}

// isOneName reports whether a name can only mean something right inside a folder.
func isOneName(name string) bool {
	return filepath.IsLocal(name) && name == filepath.Base(name) && name != "."
}
