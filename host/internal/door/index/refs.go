package index

import (
	"cmp"
	"encoding/json"
	"fmt"
	"hash/maphash"
	"sync/atomic"

	"github.com/chromedp/cdproto/cdp"

	"errand/protocol"
)

// mostRefs is how many refs each of a session's two generations holds.
const mostRefs = 1000

// lastRef is shared by all sessions, so that one's ref means nothing in another.
var lastRef atomic.Int64

var seed = maphash.MakeSeed()

// An identity is what a ref is bound to. It holds nothing that ends with the debugger's attachment.
type identity struct {
	tab     protocol.TabID
	frame   cdp.FrameID
	loader  cdp.LoaderID
	node    cdp.BackendNodeID
	meaning uint64
}

type entry struct {
	identity
	control protocol.Control
	meaning json.RawMessage
	answer  answer
}

// refs keeps two generations: a ref that has not been read again for that long is forgotten.
type refs struct {
	young, old generation
}

type generation struct {
	entries map[protocol.Ref]*entry
	refs    map[identity]protocol.Ref
}

// issue gives a target its ref: the one it had, if it still means the same.
func (r *refs) issue(t Target) Target {
	if r.young.refs == nil || len(r.young.refs) >= mostRefs {
		r.old, r.young = r.young, generation{map[protocol.Ref]*entry{}, map[identity]protocol.Ref{}}
	}
	d := t.Node.Document
	meaning := maphash.String(seed, t.Control.Role+"\n"+t.Control.Name+"\n"+string(t.Meaning))
	id := identity{d.Tab.ID, d.Frame.ID, d.Frame.Loader, t.Node.Backend, meaning}
	ref := cmp.Or(r.young.refs[id], r.old.refs[id])
	if ref == "" {
		ref = protocol.Ref(fmt.Sprintf("e%d", lastRef.Add(1)))
	}
	t.Control.Ref = ref
	r.young.refs[id], r.young.entries[ref] = ref, &entry{id, t.Control, t.Meaning, t.answer}
	return t
}

func (r *refs) lookUp(ref protocol.Ref) (*entry, error) {
	if e := cmp.Or(r.young.entries[ref], r.old.entries[ref]); e != nil {
		return e, nil
	}
	return nil, protocol.ReasonNotFound.Errorf("this session has no control %q; observe, and use a ref from that", ref)
}
