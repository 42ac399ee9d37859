package tab

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/page"
)

// chooserLinger is how long file choosers stay intercepted after an action, so that actions in a row pay for it once.
const chooserLinger = 250 * time.Millisecond

// An interception counts those who need a process's file choosers intercepted.
type interception struct{ holders int }

// InterceptChoosers keeps the system's file chooser off the person's screen until a moment after release is called.
func (d *Document) InterceptChoosers(ctx context.Context) (release func()) {
	t, s := d.Tab, d.Session()
	// This lock keeps the commands in the order of the counts.
	t.choosing.Lock()
	defer t.choosing.Unlock()
	own := t.interceptionOf(s)
	if own.holders++; own.holders == 1 {
		Post(ctx, s, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{Enabled: true})
	}
	return func() {
		time.AfterFunc(chooserLinger, func() {
			t.choosing.Lock()
			defer t.choosing.Unlock()
			if own.holders--; own.holders == 0 && own == t.interceptionOf(s) {
				Post(ctx, s, page.SetInterceptFileChooserDialog, page.SetInterceptFileChooserDialogParams{})
			}
		})
	}
}

// interceptionOf returns that of a session in the present attachment.
func (t *Tab) interceptionOf(s Session) *interception {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.choosers == nil {
		t.choosers = map[string]*interception{}
	}
	if t.choosers[s.id] == nil {
		t.choosers[s.id] = new(interception)
	}
	return t.choosers[s.id]
}
