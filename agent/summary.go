package agent

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"errand/agent/internal/ledger"
	"errand/internal/texts"
	"errand/protocol"
)

// summarize says in plain words what one of a decision's actions sets out to do. Its text is shown through mask.
func summarize(d *ledger.Decided, a protocol.Action, mask func(string) string) string {
	what := name(d.Control(a.Target.Ref))
	if a.At != nil {
		what = fmt.Sprintf("at %.0f%%, %.0f%% of %s", a.At.X*100, a.At.Y*100, what)
	}
	switch a.Op {
	case protocol.OpFill:
		if a.Secret != "" {
			return fmt.Sprintf("Type the secret %s into %s", texts.Quoted(a.Secret), what)
		}
		return summarizeFill(a, texts.Quoted(mask(a.Text)), what)
	case protocol.OpType:
		return fmt.Sprintf("Type %s at the caret in %s", texts.Quoted(mask(a.Text)), what)
	case protocol.OpSelect:
		return fmt.Sprintf("Select %s in %s", texts.Quoted(strings.Join(a.Options, ", ")), what)
	case protocol.OpUpload:
		return fmt.Sprintf("Upload %s to %s", texts.Quoted(filepath.Base(strings.Join(a.Files, ", "))), what)
	case protocol.OpDownload:
		if a.Target.Ref == "" {
			return "Save the PDF"
		}
	case protocol.OpDrag:
		if a.At == nil {
			return fmt.Sprintf("Drag %s to %s", what, name(d.Control(a.To.Ref)))
		}
	case protocol.OpPress:
		if a.Target.Ref == "" {
			return "Press " + texts.Clip(a.Key, 40)
		}
		return fmt.Sprintf("Press %s in %s", texts.Clip(a.Key, 40), what)
	case protocol.OpScroll:
		return "Scroll " + cmp.Or(texts.Clip(a.Direction, 10), "to "+what)
	case protocol.OpOpen:
		return "Open " + texts.Clip(a.URL, 200)
	case protocol.OpAccept, protocol.OpDismiss:
		if what = "the dialog"; d.Page.Dialog != nil {
			what += " " + texts.Quoted(d.Page.Dialog.Message)
		}
	case protocol.OpClick:
		if a.Count == 2 {
			return "Double-click " + what
		} else if a.Button == "right" {
			return "Right-click " + what
		}
	case protocol.OpBack, protocol.OpForward:
		return "Go " + string(a.Op)
	case protocol.OpReload:
		return "Reload the page"
	case protocol.OpWait:
		return "Wait for the page"
	case protocol.OpSwitch:
		return "Switch to another tab"
	case protocol.OpCloseTab:
		return "Close a tab"
	}
	return strings.ToUpper(string(a.Op[:1])) + string(a.Op[1:]) + " " + what
}

func summarizeFill(a protocol.Action, text, field string) string {
	switch {
	case a.Append:
		return fmt.Sprintf("Add %s to the end of %s", text, field)
	case a.Replace != "":
		return fmt.Sprintf("Replace %s with %s in %s", texts.Quoted(a.Replace), text, field)
	}
	return fmt.Sprintf("Type %s into %s", text, field)
}

func name(c protocol.Control) string {
	what := texts.Quoted(cmp.Or(c.Name, c.Text))
	if c.Name+c.Text == "" {
		what = "a nameless " + cmp.Or(c.Role, "control")
	}
	if c.Context != "" {
		what += " (" + texts.Clip(c.Context, 60) + ")"
	}
	return what
}
