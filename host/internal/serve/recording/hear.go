package recording

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"errand/host/internal/chrome/browser"
	"errand/host/internal/chrome/tab"
	"errand/host/internal/door/index"
	"errand/host/internal/state/site"
	"errand/internal/lesson"
	"errand/protocol"
)

// What a page does this soon after a step is surely the step's doing, or probably.
const surely, probably = time.Second, 3 * time.Second

// A report is what script/page/recorder.js tells of one of the person's inputs.
type report struct {
	protocol.Action
	Control   *touched `json:"control"`
	Onto      *touched `json:"onto"`
	Before    string   `json:"before"`
	Concealed bool     `json:"concealed"`
	Tentative bool     `json:"tentative"`
	Line      string   `json:"line"`
	Above     string   `json:"above"`
}

// A touched is a control as script/page/touched.js describes it.
type touched struct {
	protocol.Control
	ID           int      `json:"id"`
	Structure    string   `json:"structure"`
	Twins        []string `json:"twins"`
	Place        int      `json:"place"`
	InRow        bool     `json:"in_row"`
	Shown        string   `json:"shown"`
	Autocomplete string   `json:"autocomplete"`
	Passwords    int      `json:"passwords"`
}

func (t *touched) in(h tab.Heard) *lesson.Control {
	if t == nil {
		return nil
	}
	return &lesson.Control{
		Locator: index.MarkupLocator(t.Control, t.Structure, h.Frames, h.Frame.ID), Twins: t.Twins, Place: t.Place,
		Node: fmt.Sprint(h.Frame.World.Unique, " ", t.ID), Kind: t.Kind, InRow: t.InRow, Autocomplete: t.Autocomplete, Passwords: t.Passwords, Shown: t.Shown,
	}
}

// hear takes in one thing that happened in a tab. It runs on the link's reader, so it waits for nothing.
func (r *recording) hear(w *watched, h tab.Heard) {
	var said report
	if h.Report != "" && (h.Frame.ID == "" || json.Unmarshal([]byte(h.Report), &said) != nil) {
		return
	}
	if h.Report != "" || h.Lost != "" {
		select {
		case w.stale <- struct{}{}:
		default:
		}
	}
	if said.Op == "changed" {
		return
	}
	r.change(func() {
		switch {
		case h.Lost == "canceled_by_user":
			w.lost = true
			r.cancel() // at once, so that nothing attaches again
			go r.stop()
		case h.Lost != "":
			w.lost = true
		case len(h.Frames) == 0:
		case cmp.Or(r.denies(h.Frames[0].URL), r.denies(h.Frame.URL)) != nil:
			r.lesson.Caution("Nothing was recorded on a site that is on your deny list.")
		case h.Report != "":
			r.reported(w, h, said)
		case h.Write != "":
			r.wrote(w, h.Write)
		case h.Answer != nil:
			r.answered(w, h)
		case h.Chooser != 0:
			go r.hearChooser(w, h)
		}
	})
}

// The methods from here to downloaded need the lock held.

func (r *recording) reported(w *watched, h tab.Heard, said report) {
	switch said.Op {
	case "undo":
		r.lesson.Undo()
	case "sure":
		r.lesson.Confirm()
	case "double":
		r.lesson.Double()
	case "scripted":
		w.scripted = true
	default:
		s := lesson.Step{
			Action: said.Action, Control: said.Control.in(h), Onto: said.Onto.in(h), Page: h.Frames[0].URL, Origin: h.Frame.Origin,
			Before: said.Before, Concealed: said.Concealed, Tentative: said.Tentative, Line: said.Line, Above: said.Above,
		}
		if s.Points() {
			r.asked, r.pointing = "", ""
			go r.renew(r.ctx, w) // its other frames still wait for a click
		}
		if !s.Points() || s.Text != "" {
			r.step(w, s)
		}
		if s.Op == protocol.OpUpload && r.ctx.Err() == nil {
			id := r.lesson.LastAction().ID
			r.watchers.Go(func() { r.findFiles(w, h, id, len(s.Files)) })
		}
	}
}

func (r *recording) step(w *watched, s lesson.Step) {
	if len(r.lesson.Steps) >= lesson.MostSteps {
		r.lesson.Caution(fmt.Sprintf("The recording stopped at the limit of %d steps.", lesson.MostSteps))
		go r.stop()
		return
	}
	s.At, s.Tab = time.Now(), w.ID
	r.lesson.Add(s)
}

func (r *recording) wrote(w *watched, address string) {
	if s := r.lesson.Within(probably); s != nil && s.Tab == w.ID {
		own := site.Of(address) == site.Of(s.Page)
		s.Wrote, s.ToOwnSite = s.Wrote || own || site.Of(address) == site.Of(s.Origin), s.ToOwnSite || own && time.Since(s.At) < surely
	}
}

// answered leaves out an alert, which a replay acknowledges by itself.
func (r *recording) answered(w *watched, h tab.Heard) {
	if a := h.Answer; a.Type != "alert" {
		s := lesson.Step{Action: protocol.Action{Op: protocol.OpDismiss}, Dialog: a.Message, Page: h.Frames[0].URL, Origin: h.Frames[0].Origin}
		if a.Accepted {
			s.Op, s.Text = protocol.OpAccept, a.Text
		}
		r.step(w, s)
	}
}

// navigated makes a step of what the person did with the browser's own controls, and notes where any other step led.
func (r *recording) navigated(n browser.Navigation) {
	w := r.tabs[n.Tab]
	if w == nil {
		return
	}
	s, visits := lesson.Step{Led: n.URL}, len(w.visited)
	if visits > 0 {
		s.Page = w.visited[visits-1]
	}
	wentBack := n.Traversed() && visits > 1 && w.visited[visits-2] == n.URL
	if wentBack {
		w.visited = w.visited[:visits-1]
	} else if n.URL != s.Page {
		w.visited = append(w.visited, n.URL)
	}
	// The browser does not say whether a page's script went back, and the page can tell only of its own origin.
	cause := r.lesson.Within(surely)
	byPage := w.scripted || n.Traversed() && cause != nil && cause.Op == protocol.OpClick && cause.Led == ""
	w.scripted = false

	switch last := r.lesson.LastAction(); {
	case n.Typed() && site.Of(n.Asked) != "" && r.denies(n.Asked) == nil:
		s.Op, s.URL = protocol.OpOpen, n.Asked
	case !byPage && wentBack:
		s.Op = protocol.OpBack
	case !byPage && n.Traversed() && n.URL != s.Page && site.Of(n.URL) != "" && r.denies(n.URL) == nil:
		s.Op, s.URL = protocol.OpOpen, n.URL
	case !byPage && n.Reloaded():
		s.Op = protocol.OpReload
	case last != nil && last.Tab == n.Tab && (cause != nil || last.Wrote || !n.SameDocument && last.Control != nil && last.Control.Kind == protocol.KindButton):
		last.Led = n.URL
	}
	switch {
	case s.Op == protocol.OpOpen && len(r.lesson.Steps) == 0:
		r.lesson.Start = s.URL
	case s.Op != "" && len(r.lesson.Steps) > 0:
		r.step(w, s)
	}
}

// opened follows the person into a tab that a recorded page opened.
func (r *recording) opened(id protocol.TabID) {
	if r.ctx.Err() != nil {
		return
	}
	if len(r.tabs) >= mostTabs {
		r.lesson.Caution(fmt.Sprintf("The page opened more than %d tabs, and the rest were not recorded.", mostTabs))
		return
	}
	if s := r.lesson.LastAction(); s != nil {
		s.Opened = id
	}
	w := r.add(id)
	w.lost = true
	r.watchers.Go(func() { r.watch(w) })
}

// downloaded ties a file to the step that asked for it. Its name comes later, when the person may have moved on.
func (r *recording) downloaded(d browser.Download) {
	i := slices.IndexFunc(r.lesson.Steps, func(s lesson.Step) bool { return s.Download == d.ID })
	s := r.lesson.LastAction()
	if i >= 0 {
		s = &r.lesson.Steps[i]
	}
	if s != nil {
		s.Download, s.Saved = d.ID, d.Path
	}
}

// hearChooser has the script listen to the input of a file chooser. If it cannot, the review shows a click and no upload.
func (r *recording) hearChooser(w *watched, h tab.Heard) {
	if d, err := w.Document(r.ctx, h.Frame.ID); err == nil {
		_ = d.CallOn(r.ctx, nil, "hearChooser", h.Chooser)
	}
}

// findFiles puts the paths of an upload's files in place of their names, if the browser tells them.
func (r *recording) findFiles(w *watched, h tab.Heard, id, count int) {
	ctx, cancel := context.WithTimeout(context.Background(), readingLimit)
	defer cancel()
	d, err := w.Document(ctx, h.Frame.ID)
	paths := make([]string, count)
	for i := 0; i < count && err == nil; i++ {
		paths[i], err = d.ChosenFile(ctx, i)
	}
	r.change(func() {
		if i := slices.IndexFunc(r.lesson.Steps, func(s lesson.Step) bool { return s.ID == id }); i >= 0 && err == nil && !slices.Contains(paths, "") {
			r.lesson.Steps[i].Files = paths
		}
	})
}
