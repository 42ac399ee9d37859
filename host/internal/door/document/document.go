// Package document reads PDFs, spreadsheets and text files.
//
// A file may be made to hang its reader or to fill memory, and a reader holds far more than an
// idle host should. So each is read by a process of its own: this program again, running package parse.
package document

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"errand/internal/timeout"
	"errand/protocol"
)

// The limits on one document.
const (
	MaxBytes  = 40 << 20
	TimeLimit = time.Minute
)

// Argument comes before a Request. It has the program read the document on its standard input, and print a Reply.
const Argument = "--parse-document"

// A Request says what is wanted of a document.
type Request struct {
	// Name is the file's, whose ending tells CSV from other text.
	Name string
	// Page asks for a picture of that page, and for its text alone.
	Page int
}

// A Reply is what came of a Request.
type Reply struct {
	Reading protocol.Reading
	Picture protocol.Picture
	Error   *protocol.Error
}

// Refusef returns the error for a document that cannot be read. Its reason says that trying again will not help.
func Refusef(format string, args ...any) error {
	return protocol.ReasonUnsuitable.Errorf(format, args...)
}

// ErrTooLarge is the error for a document of more than MaxBytes.
var ErrTooLarge = &protocol.Error{Reason: protocol.ReasonUnsuitable, Detail: "it is larger than the limit of 40 MiB"}

// CacheDir returns the folder in which the compiled PDF reader is kept.
func CacheDir() (string, error) {
	folder, err := os.UserCacheDir()
	return filepath.Join(folder, "errand", "pdf-reader"), err
}

// readers bounds the processes, and so their memory.
var readers = make(chan struct{}, 2)

// Read reads a document. Its errors speak of "it", for the caller to name.
func Read(ctx context.Context, data io.Reader, r Request) (reply Reply, _ error) {
	select {
	case readers <- struct{}{}:
		defer func() { <-readers }()
	case <-ctx.Done():
		return reply, ctx.Err()
	}
	program, err := os.Executable()
	if err != nil {
		return reply, err
	}
	limit := timeout.Of(timeout.Document, TimeLimit)
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	request, _ := json.Marshal(r) // plain data
	cmd := exec.CommandContext(limited, program, Argument, string(request))
	cmd.Stdin = data
	out, err := cmd.Output()
	_, crashed := errors.AsType[*exec.ExitError](err)
	switch {
	case ctx.Err() != nil:
		return reply, ctx.Err()
	case limited.Err() != nil:
		return reply, Refusef("reading it takes longer than the limit of %s", limit)
	case crashed:
		return reply, Refusef("it is damaged: its reader ended with %v", err)
	case err != nil:
		return reply, err
	}
	if err := json.Unmarshal(out, &reply); err != nil {
		return reply, err
	} else if reply.Error != nil {
		return Reply{}, reply.Error
	}
	return reply, nil
}

// ReadFile reads the document at an absolute path or, if page is not zero, that page with its picture.
func ReadFile(ctx context.Context, path string, page int) (Reply, error) {
	reply, err := readFile(ctx, path, page)
	if err != nil {
		return reply, protocol.ReasonOf(err).Errorf("%s cannot be read: %v", path, err)
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	reply.Reading.File, reply.Reading.Title, reply.Reading.URL = path, filepath.Base(path), address.String()
	return reply, nil
}

func readFile(ctx context.Context, path string, page int) (Reply, error) {
	// Opening a pipe would wait for its other end.
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return Reply{}, protocol.ReasonNotFound.Errorf("there is no such file")
	case err != nil:
		return Reply{}, Refusef("%v", errors.Unwrap(err))
	case !info.Mode().IsRegular():
		return Reply{}, Refusef("it is a folder or a device, not a file")
	case info.Size() > MaxBytes:
		return Reply{}, ErrTooLarge
	}
	file, err := os.Open(path)
	if err != nil {
		return Reply{}, Refusef("%v", errors.Unwrap(err))
	}
	defer file.Close()
	return Read(ctx, file, Request{Name: filepath.Base(path), Page: page})
}
