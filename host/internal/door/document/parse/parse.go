// Package parse is the process that package document starts: it turns one file's bytes into text, or a page into a picture.
// Only the program's main imports it, so that no other package's tests link its libraries.
package parse

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"time"

	"errand/host/internal/door/document"
	"errand/internal/places"
	"errand/protocol"
)

// The limits on what a file may unfold into.
const (
	maxMemory = 1 << 30
	maxText   = 16 << 20
)

// Main answers a request about the document on stdin, and returns the exit code.
func Main(request string, stdin io.Reader, stdout io.Writer) int {
	// The parent ends this process sooner, unless it has been killed itself.
	time.AfterFunc(2*document.TimeLimit, func() { os.Exit(1) })
	replies := make(chan document.Reply)
	go func() { replies <- asReply(document.Reply{}, awaitMemory(maxMemory)) }()
	go func() { replies <- asReply(answer(request, stdin)) }()
	if json.NewEncoder(stdout).Encode(<-replies) != nil {
		return 1
	}
	return 0
}

// awaitMemory returns once the process uses more memory than a limit.
func awaitMemory(limit uint64) error {
	debug.SetMemoryLimit(int64(limit) * 3 / 4)
	used := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	for range time.Tick(10 * time.Millisecond) {
		if metrics.Read(used); used[0].Value.Uint64()-used[1].Value.Uint64() > limit {
			break
		}
	}
	return document.Refusef("reading it takes more than the limit of %d MiB of memory", limit>>20)
}

func asReply(reply document.Reply, err error) document.Reply {
	if err != nil {
		return document.Reply{Error: &protocol.Error{Reason: protocol.ReasonOf(err), Detail: err.Error()}}
	}
	return reply
}

func answer(request string, stdin io.Reader) (document.Reply, error) {
	var r document.Request
	if err := json.Unmarshal([]byte(request), &r); err != nil {
		return document.Reply{}, err
	}
	data, err := io.ReadAll(io.LimitReader(stdin, document.MaxBytes+1))
	if err != nil {
		return document.Reply{}, err
	}
	return read(data, r)
}

// read goes by what a file holds, since sites give files any name.
func read(data []byte, r document.Request) (_ document.Reply, err error) {
	var out output
	kind := http.DetectContentType(data)
	named := func(ending string) bool { return strings.HasSuffix(strings.ToLower(r.Name), ending) }
	switch {
	case len(data) == 0:
		err = document.Refusef("it is empty")
	case len(data) > document.MaxBytes:
		err = document.ErrTooLarge
	case kind == "application/pdf", named(".pdf") && bytes.Contains(data[:min(len(data), 1024)], []byte("%PDF-")):
		err = out.pdf(data, r.Page)
	case kind == "image/jpeg", kind == "image/png":
		err = out.image(data, r.Page)
	case r.Page != 0:
		err = document.Refusef("only a PDF or an image has pages to picture")
	case kind == "application/zip":
		err = out.workbook(data)
	case bytes.HasPrefix(data, []byte(compoundFile)):
		err = document.Refusef("it is encrypted with a password, or in an old Office format; save it as XLSX or CSV, without a password")
	case named(".pdf"), named(".xlsx"):
		err = document.Refusef("it is damaged, or is not what its name says: it holds %s", kind)
	default:
		err = out.text(data, named(".csv") || named(".tsv"))
	}
	if err == nil && out.full() {
		err = document.Refusef("it holds more than the limit of %d MiB of text", maxText>>20)
	}
	out.Reading = out.lines.Into(out.Reading)
	return out.Reply, err
}

// compoundFile begins the old Office formats, and any encrypted workbook.
const compoundFile = "\xd0\xcf\x11\xe0"

// An output is a reply in the making.
type output struct {
	document.Reply
	lines places.Builder
}

func (o *output) full() bool { return o.lines.Len() > maxText }

func (o *output) note(format string, args ...any) {
	o.Reading.Notes = append(o.Reading.Notes, fmt.Sprintf(format, args...))
}

func checkPage(page, pages int) error {
	if page < 0 || page > pages {
		return protocol.ReasonInvalid.Errorf("there is no page %d: the last is %d", page, pages)
	}
	return nil
}
