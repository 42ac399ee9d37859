package routine

import (
	"io"
	"net/url"
	"slices"
	"time"

	"errand/internal/texts"
	"errand/protocol"
)

// Export returns the routine as a file for someone else.
func (r Routine) Export() ([]byte, error) {
	r = r.impersonal()
	r.Named, r.Imported = true, false
	return r.encode()
}

// Import reads a routine that someone else may have written, and saves nothing. Show
// the person its Outline and its Cautions, and then give it to Dir.Add.
func Import(file io.Reader) (Routine, error) {
	r, err := parse(file)
	if err != nil {
		return Routine{}, protocol.ReasonInvalid.Errorf("this is no routine that errand can read: %v", err)
	}
	r = r.impersonal()
	r.Named, r.Imported, r.Saved = true, true, time.Now()
	for i := range r.Steps {
		r.Steps[i].Summary = r.Steps[i].describe() // the file's own could say anything
	}
	return r, r.checkImported()
}

// impersonal returns the routine without what is one person's alone: the files
// that they let it upload, its last answer, and any password in an address.
func (r Routine) impersonal() Routine {
	r = r.rewrite(func(text string) string { return text }, withoutUser)
	r.Files, r.Answer = nil, ""
	return r
}

var userInAddress = texts.Pattern(`^(\w+://)[^/?#]*@`)

func withoutUser(address string) string { return userInAddress().ReplaceAllString(address, "$1") }

func (r Routine) checkImported() error {
	invalid := protocol.ReasonInvalid.Errorf
	filled, _ := r.Fill(nil) // it is given no value to refuse
	if u, err := url.Parse(filled.Start); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return invalid("a routine starts at an http or https address, and this one at %.80q", r.Start)
	}
	if len(r.Steps) == 0 {
		return invalid("the routine has no steps")
	}
	if i := slices.IndexFunc(r.Steps, func(s Step) bool { return !slices.Contains(operations[:], s.Op) }); i >= 0 {
		return invalid("step %d of the routine is a %.40q, which this errand does not know; check the spelling, or update errand", i+1, r.Steps[i].Op)
	}
	for _, key := range r.Keys() {
		if err := checkName("a value's name", key); err != nil {
			return err
		}
	}
	return nil
}

// operations are those that a step can be.
var operations = [...]protocol.Op{
	protocol.OpOpen, protocol.OpClick, protocol.OpHover, protocol.OpFill, protocol.OpType, protocol.OpCheck, protocol.OpUncheck,
	protocol.OpSelect, protocol.OpPress, protocol.OpScroll, protocol.OpWheel, protocol.OpDrag, protocol.OpUpload, protocol.OpDownload,
	protocol.OpAccept, protocol.OpDismiss, protocol.OpBack, protocol.OpForward, protocol.OpReload, protocol.OpNewTab, protocol.OpSwitch,
	protocol.OpCloseTab, protocol.OpWait, protocol.OpResize, protocol.OpRead, protocol.OpNote, protocol.OpCollect, protocol.OpDone,
}
