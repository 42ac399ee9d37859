package permit

import (
	"net/http"
	"slices"
	"strings"

	"errand/protocol"
)

// onlyLooks reports whether an action can be kept from changing anything. Where not all that the page
// sends can be held, as with a WebSocket, that has to follow from what its control declares.
func onlyLooks(p protocol.Proposal) bool {
	s := p.Subject
	switch {
	case p.Held == protocol.HeldAll, p.Action.Op == protocol.OpHover:
		return true
	case s == nil:
		return !slices.Contains([]protocol.Op{protocol.OpPress, protocol.OpType, protocol.OpAccept}, p.Action.Op)
	case p.Held == "":
		return false
	}
	searches := s.Landmark == "search" || s.Type == "search" || p.Form != nil && strings.EqualFold(p.Form.Method, http.MethodGet)
	return searches || s.Opens || p.Destination != "" || slices.Contains([]string{"tab", "treeitem", "searchbox", "columnheader"}, s.Role) && p.Action.Op != protocol.OpPress
}
