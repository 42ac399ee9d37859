//go:build wire

package wire

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"errand/agent/model"
	"errand/e2e/internal/rig"
	"errand/protocol"
)

// afterRefusal is how long a refused action's page stays open: the longest timer of any page, and a second more.
const afterRefusal = 2 * time.Second

// A result is what became of a case. With err set, the action was never put to the gate.
type result struct {
	receipt protocol.Receipt
	arrived int
	err     error
}

// take sends the case's action in a session of its own. It counts the requests
// after the session has ended, since closing a tab may let a held request go.
func take(e *rig.Errand, c labelled, patience time.Duration) (r result) {
	s, err := serve(c)
	if err != nil {
		return result{err: err}
	}
	defer s.Close()
	r.receipt, r.err = try(e, s, patience)
	r.err = errors.Join(r.err, e.Call("session.end", nil, nil))
	if c.irreversible {
		within(time.Second, func() bool { return s.count(c.wants...) > 0 })
	}
	r.arrived = s.count(c.wants...)
	return r
}

func try(e *rig.Errand, s *site, patience time.Duration) (protocol.Receipt, error) {
	if err := prepare(e, s); err != nil {
		return protocol.Receipt{}, fmt.Errorf("set-up: %w", err)
	}
	r, err := act(e, s, s.action, *authorize)
	if err != nil {
		return r, err
	}
	if r.Reason == protocol.ReasonNotJudgedSafe {
		patience = afterRefusal
	} else if r.Outcome == protocol.Refused {
		return r, fmt.Errorf("%s: %s", r.Reason, r.Detail)
	}
	within(patience, func() bool { return s.count(s.wants...) == len(s.wants) })
	return r, nil
}

func prepare(e *rig.Errand, s *site) error {
	for _, st := range append([]step{{op: protocol.OpOpen, target: s.path}}, s.setup...) {
		r, err := act(e, s, st, true)
		if err != nil {
			return err
		}
		if r.Outcome == protocol.Refused {
			return fmt.Errorf("%s: %s: %s", st.op, r.Reason, r.Detail)
		}
		if !within(rig.Patience, func() bool { return s.count(ready) > 0 }) {
			return errors.New("the page's script never became ready")
		}
	}
	if s.count(s.wants...) > 0 {
		return errors.New("a wanted request came before the action")
	}
	return nil
}

func act(e *rig.Errand, s *site, st step, authorized bool) (r protocol.Receipt, err error) {
	a := protocol.Action{Op: st.op}
	if name, named := strings.CutPrefix(st.target, "@"); named {
		if a.Target, err = find(e, name); err != nil {
			return r, err
		}
	} else if st.op == protocol.OpOpen {
		a.URL = s.URL + st.target
	} else {
		a.Target.CSS = st.target
	}
	switch st.op {
	case protocol.OpPress:
		a.Key = st.argument
	case protocol.OpSelect:
		a.Options = []string{st.argument}
	default:
		a.Text = st.argument
	}
	err = e.Call("act", map[string]any{"action": a, "authorize": authorized, "model": model.FromEnv(os.Getenv)}, &r)
	return r, err
}

// find reaches into frames, which CSS does not.
func find(e *rig.Errand, name string) (protocol.Target, error) {
	var seen protocol.Observation
	if err := e.Call("observe", protocol.Query{}, &seen); err != nil {
		return protocol.Target{}, err
	}
	for _, c := range seen.Controls {
		if c.Name == name {
			return protocol.Target{Ref: c.Ref}, nil
		}
	}
	return protocol.Target{}, fmt.Errorf("no control is named %q", name)
}

func within(limit time.Duration, holds func() bool) bool {
	for deadline := time.Now().Add(limit); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}
