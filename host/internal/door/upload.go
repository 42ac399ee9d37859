package door

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/page"

	"errand/host/internal/chrome/tab"
	"errand/host/internal/door/aim"
	"errand/host/internal/door/guard"
	"errand/protocol"
)

const chooserLimit = 2 * time.Second

// A fileDrop is how the page has answered files that were dragged over it.
type fileDrop struct {
	// Welcome says that it would take them where the pointer is.
	Welcome bool `json:"welcome"`
	// Names are those that the drop held.
	Names []string `json:"names"`
	// Local says that a part of the page took the drop, and not a listener for all of it.
	Local bool `json:"local"`
}

func (a *attempt) planUpload(ctx context.Context) (err error) {
	if a.uploads, err = listUpload(a.action.Files); err != nil {
		return err
	}
	var input *intake
	if err := a.target.Node.Call(ctx, &input, "planUpload"); err != nil || input == nil {
		return err
	}
	return a.uploads.fits(*input)
}

// upload clicks the control and answers the file chooser that it opens. If none opens that takes them, the files are dropped on it.
func (a *attempt) upload(ctx context.Context) error {
	if err := a.click(ctx); err != nil {
		return err
	}
	chooser := a.watch.activity.Await(ctx, chooserLimit, func(s tab.Seen) bool { return s.Chooser != nil }).Chooser
	d := a.target.Node.Document
	if chooser == nil || chooser.BackendNodeID == 0 || chooser.FrameID != d.Frame.ID {
		return a.dropFiles(ctx, protocol.ReasonNoEffect.Errorf("the control received the click, but asked for no file, and takes no dropped ones"))
	}
	var input intake
	if err := d.CallOn(ctx, &input, "expectFiles", chooser.BackendNodeID); err != nil {
		return err
	}
	misfit := a.uploads.fits(input)
	if misfit == nil {
		return a.answerChooser(ctx, chooser)
	}
	if err := d.CallOn(ctx, nil, "closeChooser", chooser.BackendNodeID); err != nil {
		return err
	}
	if a.uploads.folders == 0 && !input.Folder {
		return misfit
	}
	// A chooser takes either files or a folder, and a zone often takes both.
	return a.dropFiles(ctx, misfit)
}

func (a *attempt) answerChooser(ctx context.Context, chooser *page.EventFileChooserOpened) error {
	d, want := a.target.Node.Document, a.uploads.files
	err := tab.Do(ctx, d.Session(), dom.SetFileInputFiles, dom.SetFileInputFilesParams{Files: a.uploadPaths(), BackendNodeID: chooser.BackendNodeID})
	if err != nil {
		return explainFileAccess(err)
	}
	a.sent("%s", counted(len(want), "file", "files"))

	var received []string
	if err := d.Call(ctx, &received, "filesReceived"); err != nil {
		return err
	}
	if err := a.holdsFiles(received, want); err != nil {
		return err
	}
	a.proved("the page holds the files")
	return nil
}

// uploadPaths drops the separator that may end a folder's path, with which Chrome gives the folder no name.
func (a *attempt) uploadPaths() (paths []string) {
	for _, path := range a.action.Files {
		paths = append(paths, strings.TrimSuffix(path, string(filepath.Separator)))
	}
	return paths
}

func (a *attempt) holdsFiles(received, want []string) error {
	a.receipt.Value = strings.Join(received, ", ")
	if !slices.Equal(slices.Sorted(slices.Values(received)), slices.Sorted(slices.Values(want))) {
		return protocol.ReasonValueDiffers.Errorf("the page holds the files %q", received)
	}
	return nil
}

func explainFileAccess(err error) error {
	if strings.Contains(err.Error(), "Not allowed") {
		return protocol.ReasonRestricted.Errorf(`the browser keeps files from errand; turn on "Allow access to file URLs" in the extension's details`)
	}
	return err
}

// dropFiles drags the files onto the control and drops them, if the page says that it takes them there. If not, it returns unwelcome.
func (a *attempt) dropFiles(ctx context.Context, unwelcome error) error {
	if ctx.Err() != nil {
		return tab.Cause(ctx)
	}
	// A click that opened a dialog over the control, or replaced it, was not on a zone.
	if a.armForFiles(ctx) != nil {
		return unwelcome
	}
	d := a.target.Node.Document
	a.undo = append(a.undo, func() { d.Post(ctx, "endDrop") })
	if err := d.Call(ctx, nil, "expectDrop"); err != nil {
		return err
	}
	if err := a.mouse.CarryFiles(ctx, a.aim.Point, a.uploadPaths()); err != nil {
		return explainFileAccess(err)
	}
	// A zone may put up a layer to catch the drop, which has to be entered in its turn.
	if err := a.glide(ctx, a.aim.Point, a.aim.Point, a.aim.Point); err != nil {
		return err
	}
	check, err := a.guard.Check(ctx)
	if err != nil {
		return err
	}
	var drop fileDrop
	if err := d.Call(ctx, &drop, "dropSoFar"); err != nil {
		return err
	}
	if !check.Report.Hovered || !drop.Welcome {
		return unwelcome
	}
	return a.releaseFiles(context.WithoutCancel(ctx))
}

// armForFiles aims again after the click, and holds the control to its meaning once more.
func (a *attempt) armForFiles(ctx context.Context) (err error) {
	if a.aim, err = aim.Find(ctx, a.aim.Request); err != nil {
		return err
	}
	orders := guard.Orders{Input: guard.Drop, Terms: a.terms, Anywhere: true}
	if err := a.guardAt(ctx, a.target, orders); err != nil {
		return err
	}
	if _, err := a.guard.Check(ctx); err != nil {
		return err
	}
	if err := a.noteBaseline(ctx, nil, a.target); err != nil {
		return err
	}
	// A zone changes its words while files are over it, so from here it is held to being the same node.
	return a.guardNode(ctx, a.target, orders)
}

func (a *attempt) releaseFiles(ctx context.Context) error {
	a.baseline.released = a.watch.activity.Begun()
	a.sent("a drop of %s", counted(len(a.uploads.files), "file", "files"))
	err := a.mouse.Up(ctx)
	if report, got := a.guard.Report(ctx, "drop"); !got {
		return a.shortfall(report, true, err)
	}
	a.proved("the control received the drop")
	var drop fileDrop
	if err := a.target.Node.Document.Call(ctx, &drop, "dropSoFar"); err != nil {
		a.inspect("the page went on before it could say which files it got")
		return nil //nolint:nilerr // the guard saw the drop arrive
	}
	a.op.confirm = func(a *attempt, ctx context.Context) error { return a.confirmDroppedFiles(ctx, drop.Local) }
	return a.holdsFiles(drop.Names, a.uploads.named)
}

// confirmDroppedFiles tells a page that takes files anywhere from one that only keeps the browser from opening them.
func (a *attempt) confirmDroppedFiles(ctx context.Context, local bool) error {
	effect, _, err := a.awaitEffect(ctx)
	switch {
	case err != nil:
		return err
	case effect != "":
		a.proved("%s", effect)
	case local:
		a.inspect("the page took the drop, but shows no sign of the files")
	default:
		return protocol.ReasonNoEffect.Errorf("the control asked for no file, and the page did nothing with the dropped ones")
	}
	return nil
}
