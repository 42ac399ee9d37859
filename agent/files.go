package agent

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"errand/agent/internal/choice"
	"errand/agent/internal/ledger"
	"errand/agent/internal/verify"
	"errand/internal/places"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

// A FileReader is a Browser that can read a file which the run has downloaded or was given. With any other, a run reads no files.
type FileReader interface {
	// ReadFile returns the text of a PDF, a spreadsheet or a text file.
	ReadFile(ctx context.Context, path string) (protocol.Reading, error)
}

// A fileReading reads a run's files. A file is at hand, beside the page, from when it is downloaded or asked for until the next move.
type fileReading struct {
	// browser is nil if it reads no files.
	browser FileReader
	ledger  *ledger.Ledger
	given   []string

	// tried counts the downloads at the last that was read unasked. If that failed, after so many moves, unreadable says why.
	tried, moves int
	unreadable   string
	// part is the one to show of the file at hand, and shown holds those that have been.
	part  int
	shown map[int]bool
	// reminded says that the chooser was told of the parts that it skipped.
	reminded bool
}

// all returns the files that the run may read and upload, the newest last.
func (f *fileReading) all() []string { return slices.Concat(f.given, f.ledger.Downloads()) }

// brief gives a turn the run's files, and the one at hand. It reads one that has just been downloaded.
func (f *fileReading) brief(ctx context.Context, t *turn) {
	if saved := f.ledger.Downloads(); f.browser != nil && len(saved) > f.tried {
		f.tried, f.moves, f.unreadable = len(saved), len(f.ledger.Moves()), ""
		if err := f.open(ctx, saved[len(saved)-1]); err != nil {
			f.unreadable = err.Error()
		}
	}
	t.Files, t.File, t.FilePart = f.all(), f.ledger.FileAtHand(), f.part
	if t.File == nil && f.moves == len(f.ledger.Moves()) {
		t.Unreadable = f.unreadable
	} else if t.File != nil && t.Sought == "" {
		f.shown[f.part] = true
	}
}

func (f *fileReading) open(ctx context.Context, path string) error {
	reading, err := f.browser.ReadFile(ctx, path)
	if err == nil {
		f.ledger.Append(ledger.Opened{File: reading})
		f.part, f.shown, f.reminded = 1, map[int]bool{}, false
	}
	return err
}

// read carries out the decision to read a part of a file, which it names by its path or its name.
func (f *fileReading) read(ctx context.Context, d *ledger.Decided) (protocol.Step, error) {
	step := protocol.Step{Op: protocol.OpRead, Outcome: protocol.Confirmed}
	path, found := seq.Last(f.all(), func(path string) bool {
		return d.FileName == choice.NewestFile || path == d.FileName || filepath.Base(path) == d.FileName
	})
	if !found || f.browser == nil {
		return step, choice.Invalidf("%.200q is not a file that the run has downloaded or was given", d.FileName)
	}
	if file := f.ledger.FileAtHand(); file == nil || file.File != path {
		if err := f.open(ctx, path); fatal(protocol.ReasonOf(err)) {
			return step, err
		} else if err != nil {
			return step, choice.Invalid(err.Error())
		}
	}
	parts := choice.NewExcerpt("", f.ledger.FileAtHand().Text, false, 1).Parts
	if d.Part > parts {
		return step, choice.Invalidf("there is no part %d: the last is %d", d.Part, parts)
	}
	if f.part, step.Summary = max(d.Part, 1), "Read "+texts.Quoted(filepath.Base(path)); d.Part > 0 && parts > 1 {
		step.Summary = fmt.Sprintf("Read part %d of %d of %s", d.Part, parts, texts.Quoted(filepath.Base(path)))
	}
	return step, nil
}

// cover says how much of a list in a file was collected. A chooser that reads in parts, and has skipped some, is told so once.
func (f *fileReading) cover(c *protocol.Coverage, file *ledger.View, inParts bool) *verify.Doubt {
	parts := choice.NewExcerpt("", file.Text, false, 1).Parts
	switch {
	case inParts && len(f.shown) < parts:
		c.Complete, c.Note = false, fmt.Sprintf("%d of the file's %d parts were read", len(f.shown), parts)
		if !f.reminded {
			f.reminded = true
			return &verify.Doubt{Reason: c.Note + "; read the others, and collect from each"}
		}
	case len(places.Scans(file.Reading)) > 0:
		c.Complete, c.Note = false, "the file has scanned pages"
	case c.Total == 0:
		c.Complete, c.Note = true, "all of the file was read"
	}
	return nil
}

// scanToShow returns the scanned page that a turn calls for: the one that was asked for, or else the first of a document that has just come up.
func scanToShow(t *turn) (shot protocol.Shot, wanted bool) {
	document, last := t.Document(), t.Ledger.LastStep()
	shot = protocol.Shot{Tab: t.Page.Tab, File: document.File}
	if last.Op == protocol.OpLook && last.Outcome == protocol.Confirmed {
		shot.Page = last.Of.Part
		return shot, shot.Page > 0
	}
	scans := places.Scans(document.Reading)
	if len(scans) == 0 || t.Blind {
		return shot, false
	}
	shot.Page = scans[0]
	return shot, last.Of == nil || last.Of.View == nil || last.Of.Document().URL != document.URL
}

// showScan adds a picture of a scanned page to a turn that calls for one, and reports whether it did.
func (cam *camera) showScan(ctx context.Context, t *turn) bool {
	if cam.config.Model == nil || t.Page.Dialog != nil {
		return false
	}
	shot, wanted := scanToShow(t)
	if !wanted {
		return false
	}
	picture, err := cam.browser.Picture(ctx, shot)
	if err != nil {
		t.Problem = "no picture could be taken: " + err.Error()
		return false
	}
	reason := fmt.Sprintf("page %d of %s is a scan, or was asked for", shot.Page, texts.Quoted(t.Document().Title))
	t.Climb, t.Picture, t.Scan, cam.scan = &protocol.Climb{Rung: rungScan, Reason: reason}, picture.JPEG, shot.Page, picture.JPEG
	return true
}
