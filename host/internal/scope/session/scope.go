package session

import (
	"errand/protocol"
)

// An owner says whose a tab is, to a session. It is the Owner of a protocol.Tab.
type owner string

const (
	created  owner = "created" // by the session, or by a page in one of its tabs
	borrowed owner = "borrowed"
	persons  owner = "person"
	others   owner = "other" // another session's
)

// An access is a set of things that a session may do with a tab.
type access uint8

const (
	list   access = 1 << iota // see that it exists, its address and its title
	read                      // read its page
	write                     // send it input, or navigate it
	manage                    // switch to it, close it, give it back
	borrow                    // ask to borrow it
)

// permitted says what a session may do with a tab of this owner.
func permitted(tab owner, confined bool) access {
	switch {
	case tab == created, tab == borrowed:
		return list | read | write | manage
	case tab == persons && confined:
		return borrow
	case tab == persons:
		return list | read | borrow
	default:
		return 0
	}
}

// confined reports whether a program or a model drives the session. It then cannot
// see the person's tabs, and needs consent for each site.
func (s *Session) confined() bool { return s.key.remote || s.key.run }

// permit is the one check of every use of a tab. It needs mu held.
func (s *Session) permit(id protocol.TabID, e access) (owner, error) {
	if s.err != nil {
		return "", s.err
	}
	tab := s.ownerOf(id)
	switch may := permitted(tab, s.confined()); {
	case may&e != 0:
		return tab, nil
	case may&list == 0:
		// The same words whether or not the tab exists, and whoever has it.
		return "", protocol.ReasonOutOfScope.Errorf("tab %d is not one of this session's tabs", id)
	case e == borrow:
		return "", protocol.ReasonInvalid.Errorf("tab %d is in this session's window already", id)
	default:
		return "", protocol.ReasonOutOfScope.Errorf(`tab %d is not in this session's window; if it is one of yours, run "errand borrow %[1]d" first`, id)
	}
}

func (s *Session) ownerOf(id protocol.TabID) owner {
	if h := s.find(id); h != nil {
		return h.owner
	}
	if s.manager.holders[id] != "" {
		return others
	}
	return persons
}
