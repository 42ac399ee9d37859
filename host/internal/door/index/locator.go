package index

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"net/url"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"

	"errand/host/internal/chrome/frames"
	"errand/host/internal/chrome/tab"
	"errand/protocol"
)

// contextSeparator stands between the pieces of a control's context.
const contextSeparator = " · "

// Locator returns the durable form of a target. It starts from the role, the
// name and the first piece of context, and adds pieces until no other control matches.
func (x *Index) Locator(ctx context.Context, target Target) (protocol.Locator, error) {
	c, d := target.Control, target.Node.Document
	structure, err := Structure(ctx, target.Node)
	if err != nil {
		return protocol.Locator{}, err
	}
	l := protocol.Locator{Role: c.Role, Name: c.Name, Frame: framePath(d.Tab.Frames(), d.Frame.ID), Structure: structure}
	pieces := strings.Split(c.Context, contextSeparator)
	contexts := make([]string, len(pieces), len(pieces)+1)
	for i := range pieces {
		contexts[i] = strings.Join(pieces[:i+1], contextSeparator)
	}
	// A context that a search of the whole page reads otherwise matches nothing; the name alone may still do.
	for _, l.Context = range append(contexts, "") {
		found, failed := x.Locate(ctx, d.Tab, l)
		switch reason := protocol.ReasonOf(failed); {
		case failed == nil && found.Node == target.Node:
			return l, nil
		case failed != nil && reason != protocol.ReasonNotFound && reason != protocol.ReasonAmbiguous:
			return protocol.Locator{}, failed
		}
	}
	return protocol.Locator{}, protocol.ReasonAmbiguous.Errorf("nothing on the page tells %s %q from the others like it", c.Role, c.Name)
}

// Locate finds the one control that a locator matches, anywhere in a tab.
func (x *Index) Locate(ctx context.Context, t *tab.Tab, l protocol.Locator) (Target, error) {
	var pieces []string
	if l.Context != "" {
		pieces = strings.Split(l.Context, contextSeparator)
	}
	words := strings.NewReplacer("…", "", "icon ", "").Replace(strings.Join(append([]string{l.Name}, pieces...), " "))
	// A recorded control may go by any cell of its row, however many rows a search has left.
	found, err := x.read(ctx, t, protocol.Query{Text: strings.TrimSpace(words), Limit: MostControls}, l.Markup)
	if err != nil {
		return Target{}, err
	}
	tree := t.Frames()
	candidates := slices.DeleteFunc(found.Controls, func(c candidate) bool {
		has := strings.Split(c.Context, contextSeparator)
		return slices.ContainsFunc(pieces, func(piece string) bool { return !slices.Contains(has, piece) }) ||
			!slices.Equal(framePath(tree, c.document.Frame.ID), l.Frame)
	})
	targets, err := x.called(ctx, candidates, l)
	if err != nil {
		return Target{}, err
	}
	if len(targets) == l.Of && l.Nth > 0 && l.Nth <= l.Of {
		targets = targets[l.Nth-1 : l.Nth]
	} else if len(targets) == 1 && l.Of > 1 {
		return Target{}, protocol.ReasonAmbiguous.Errorf("one control is %s %q, where there were %d", l.Role, l.Name, l.Of)
	}
	switch len(targets) {
	case 0:
		return Target{}, protocol.ReasonNotFound.Errorf("the page offers no %s %q %s", l.Role, l.Name, cmp.Or(l.Context, "anywhere"))
	case 1:
		targets[0].Disabled = targets[0].Control.Is(protocol.StateDisabled)
		return x.refs.issue(targets[0]), nil
	}
	return Target{}, protocol.ReasonAmbiguous.Errorf("%d controls are %s %q", len(targets), l.Role, l.Name)
}

// called returns those of the candidates that have a locator's role and name, in document order.
func (x *Index) called(ctx context.Context, candidates []candidate, l protocol.Locator) ([]Target, error) {
	slices.SortFunc(candidates, func(a, b candidate) int { return byOrder(a.place, b.place) })
	if l.Markup {
		return x.name(ctx, slices.DeleteFunc(candidates, func(c candidate) bool {
			plain := c.control(answer{ignored: true})
			return plain.Role != l.Role || plain.Name != l.Name
		}))
	}
	targets, err := x.name(ctx, candidates)
	return slices.DeleteFunc(targets, func(t Target) bool { return t.Control.Role != l.Role || t.Control.Name != l.Name }), err
}

// MarkupLocator returns the locator of a control as the script has described it, with all of its context.
func MarkupLocator(c protocol.Control, structure string, all []frames.Frame, in cdp.FrameID) protocol.Locator {
	c = candidate{Control: c}.control(answer{ignored: true})
	return protocol.Locator{Role: c.Role, Name: c.Name, Context: c.Context, Frame: framePath(all, in), Structure: hashOf(structure), Markup: true}
}

// Structure returns a hash of the landmarks and the form around a node.
func Structure(ctx context.Context, node tab.Node) (string, error) {
	var structure string
	err := node.Call(ctx, &structure, "structure")
	return hashOf(structure), err
}

func hashOf(structure string) string {
	sum := sha256.Sum256([]byte(structure))
	return hex.EncodeToString(sum[:6])
}

// framePath names the frames from the top down to one. Queries are left out: they hold tokens and change.
func framePath(all []frames.Frame, id cdp.FrameID) (path []string) {
	for _, f := range slices.Backward(all) {
		if f.ID != id || f.Parent == "" {
			continue
		}
		name := f.Origin
		if u, err := url.Parse(f.URL); err == nil {
			name += u.Path
		}
		path, id = slices.Insert(path, 0, name), f.Parent
	}
	return path
}
