package door

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"errand/host/internal/chrome/tab"
	"errand/host/internal/door/document"
	"errand/host/internal/door/index"
	"errand/protocol"
)

// keepFile is how long the text of the last file is kept, for its next pages and searches.
const keepFile = time.Minute

// files are the files that a session may read, and the last that it did.
type files struct {
	mu      sync.Mutex
	allowed []string
	last    *keptFile
}

type keptFile struct {
	info    os.FileInfo
	reading protocol.Reading
}

// AllowFiles lets the session read the files at these absolute paths, as it may those that it downloads.
func (d *Door) AllowFiles(paths ...string) {
	d.files.mu.Lock()
	defer d.files.mu.Unlock()
	for _, path := range paths {
		d.files.allowed = append(d.files.allowed, filepath.Clean(path))
	}
}

// Files returns the files that the session was given or has downloaded.
func (d *Door) Files() []string {
	d.files.mu.Lock()
	defer d.files.mu.Unlock()
	return slices.Clone(d.files.allowed)
}

func (d *Door) mayRead(path string) error {
	switch {
	case !filepath.IsAbs(path):
		return protocol.ReasonInvalid.Errorf("a file to read must be named by its absolute path")
	case !d.options.AnyFile && !slices.Contains(d.Files(), path):
		return protocol.ReasonOutOfScope.Errorf("this session reads only the files that it downloaded or was given, and %s is not one", path)
	}
	return nil
}

// ReadFile returns the text of a PDF, a spreadsheet or a text file.
func (d *Door) ReadFile(ctx context.Context, path string) (protocol.Reading, error) {
	return inTurn(ctx, d, func(secrets) (protocol.Reading, error) {
		if err := d.mayRead(path); err != nil {
			return protocol.Reading{}, err
		}
		return d.files.read(ctx, path)
	})
}

func (f *files) read(ctx context.Context, path string) (protocol.Reading, error) {
	info, err := os.Stat(path)
	if kept := f.kept(); err == nil && kept != nil && kept.reading.File == path && unchanged(kept.info, info) {
		return kept.reading, nil
	}
	reply, err := document.ReadFile(ctx, path, 0)
	if err == nil && info != nil {
		f.keep(&keptFile{info: info, reading: reply.Reading})
	}
	return reply.Reading, err
}

func unchanged(a, b os.FileInfo) bool {
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

func (f *files) kept() *keptFile {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.last
}

func (f *files) keep(file *keptFile) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.last = file
	info := file.info
	time.AfterFunc(keepFile, func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		if f.last != nil && f.last.info == info {
			f.last = nil
		}
	})
}

// shootPage pictures one page of a document. Nothing is painted over in it, so a page whose text has anything to hide is refused.
func (d *Door) shootPage(ctx context.Context, shot protocol.Shot, stored secrets) (_ protocol.Picture, err error) {
	var page document.Reply
	if shot.File == "" {
		page, err = look(ctx, d, shot.Tab, func(t *tab.Tab) (document.Reply, error) { return index.PDFPage(ctx, t, shot.Page) })
	} else if err = d.mayRead(shot.File); err == nil {
		page, err = document.ReadFile(ctx, shot.File, shot.Page)
	}
	if text := page.Reading.Text; d.masker(stored).Text(text) != text {
		return protocol.Picture{}, protocol.ReasonOutOfScope.Errorf("page %d holds a stored secret or a password, which its picture cannot hide; read its text instead", shot.Page)
	}
	return page.Picture, err
}
