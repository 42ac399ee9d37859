package ledger

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"slices"

	"errand/internal/seq"
	"errand/protocol"
)

// Repeats counts the times that the same decision was carried out on a page that looked the same.
// A decision that advances its chooser's plan repeats nothing.
func (l *Ledger) Repeats(d *Decided) int {
	if d.Bookmark != 0 {
		return 0
	}
	return seq.Count(l.steps, func(s Step) bool {
		return s.Completes && s.Of.Fingerprint == d.Fingerprint && s.carriedOut() && s.Of.key() == d.key()
	})
}

// carriedOut reports whether a step did what it set out to. A wait does so even if it times out.
func (s Step) carriedOut() bool {
	return s.Receipt == nil || s.Op == protocol.OpWait || s.Outcome == protocol.Confirmed && s.Receipt.Changes.Blocked == ""
}

// key is the same for the same decision, whatever its refs have become.
func (d *Decided) key() string {
	parts := []any{d.Op, d.Text, d.Data, d.Reads, d.FileName, d.Part, d.View != nil && d.View.Scrolled}
	for _, a := range d.Actions {
		c := d.Control(a.Target.Ref)
		a.Target, a.To = protocol.Target{}, protocol.Target{}
		parts = append(parts, a, c.Role, c.Name, c.Context)
	}
	for _, q := range d.Quotes {
		parts = append(parts, q.Text)
	}
	return Digest(parts...)
}

// Fingerprint is the same for two observations that show the same, refs and focus aside.
func Fingerprint(page protocol.Observation) string {
	parts := []any{page.Tab, page.URL, page.Text, page.Dialog, page.Omitted}
	for _, c := range page.Controls {
		c.Ref, c.States = "", slices.DeleteFunc(slices.Clone(c.States), func(s protocol.State) bool { return s == protocol.StateFocused })
		parts = append(parts, c)
	}
	return Digest(parts...)
}

// Digest returns a short hash of plain data. It must stay as it is: it names the intents that earlier runs left on disk.
func Digest(parts ...any) string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(parts) // plain data, into a hash
	return hex.EncodeToString(hash.Sum(nil)[:12])
}
