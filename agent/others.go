package agent

import (
	"reflect"
	"slices"
	"strings"

	"errand/agent/internal/ledger"
	"errand/agent/internal/prompt"
	"errand/protocol"
)

// sameOnOthers returns the other items' controls that a decision goes on to take the same action on.
// The context of each names its item: its row, or what is right-clicked for its menu.
func sameOnOthers(d *ledger.Decided, a protocol.Action) (others []protocol.Control) {
	first := d.Control(a.Target.Ref)
	for i, later := range d.Later {
		c := d.Control(later.Target.Ref)
		if i > 0 && d.Later[i-1].Button == "right" && strings.HasPrefix(first.Role, "menuitem") {
			// An item of a menu that is yet to open goes by its name.
			if c.Ref == first.Ref || c.Ref == "" && prompt.MayName(later.Target.Ref, first) {
				item := d.Control(d.Later[i-1].Target.Ref)
				c, c.Context = first, strings.TrimSpace(item.Name+" "+item.Context)
			}
		}
		later.Target = a.Target
		known := c.Context == first.Context || slices.ContainsFunc(others, func(other protocol.Control) bool { return other.Context == c.Context })
		if c.Role == first.Role && c.Name == first.Name && c.Context != "" && !known && reflect.DeepEqual(later, a) {
			others = append(others, c)
		}
	}
	return others
}
