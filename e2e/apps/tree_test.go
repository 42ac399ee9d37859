//go:build apps

package apps

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

// leastReached is the share of Chrome's nodes that observe has to give.
const leastReached = 0.98

// interactive are the roles of Chrome's tree that take input.
var interactive = strings.Fields(`button checkbox combobox link listbox menuitem menuitemcheckbox menuitemradio option radio searchbox
	slider spinbutton switch tab textbox treeitem DisclosureTriangle DisclosureTriangleGrouped ColorWell Date DateTime InputTime`)

//go:embed visible.js
var visibleScript string

// A node is what is compared of a control.
type node struct{ role, name string }

// found is a node of Chrome's tree, with Chrome's number for its element.
type found struct {
	node
	id int
}

// survey compares what observe gives with Chrome's whole accessibility tree, in the page as it is now.
func (u user) survey() {
	u.t.Helper()
	// A page may be changing by itself, so errand reads it between two readings of the tree that agree.
	var (
		nodes   []found
		offered map[node]int
	)
	rig.Eventually(u.t, "the page to hold still", func() bool {
		nodes = u.tree()
		offered = u.offered(nodes)
		return slices.Equal(nodes, u.tree())
	})
	if len(nodes) == 0 {
		u.t.Error("Chrome's tree has no interactive node")
	}
	u.tally.views++
	for _, n := range nodes {
		offered[n.node]--
		if u.tally.reached.count(offered[n.node] >= 0); offered[n.node] < 0 {
			var markup struct{ OuterHTML string }
			u.tab.Must("DOM.getOuterHTML", map[string]any{"backendNodeId": n.id}, &markup)
			u.tally.note("not reached in %s: %s %q %s", u.t.Name(), n.role, n.name, tidy(markup.OuterHTML))
		}
	}
}

// offered counts the controls that an observation gives, and that a search gives for the name of each node that it lacks.
func (u user) offered(wanted []found) map[node]int {
	most := map[node]int{}
	observe := func(flags ...string) {
		var o protocol.Observation
		u.e.JSON(&o, append([]string{"observe"}, flags...)...)
		counts := map[node]int{}
		for _, c := range o.Controls {
			counts[node{c.Role, c.Name}]++
			// The browser's own list box is one control, with its options' names.
			for _, option := range c.Options {
				counts[node{"option", option}]++
			}
		}
		for n, count := range counts {
			most[n] = max(most[n], count)
		}
	}
	observe("--limit", "500")
	counts := map[node]int{}
	for _, n := range wanted {
		if counts[n.node]++; counts[n.node] == most[n.node]+1 && n.name != "" {
			observe("--query", strings.TrimSuffix(n.name, "…"))
		}
	}
	return most
}

// tree returns the visible, enabled, interactive nodes of Chrome's tree, over the test's own debugging connection.
func (u user) tree() (nodes []found) {
	type value struct{ Value any }
	type property struct {
		Name  string
		Value value
	}
	var tree struct {
		Nodes []struct {
			Ignored          bool
			Role, Name       value
			Properties       []property
			BackendDOMNodeID int
		}
	}
	u.tab.Must("Accessibility.getFullAXTree", nil, &tree)
	for _, n := range tree.Nodes {
		role, _ := n.Role.Value.(string)
		name, _ := n.Name.Value.(string)
		disabled := slices.ContainsFunc(n.Properties, func(p property) bool { return p.Name == "disabled" && p.Value.Value == true })
		if !n.Ignored && !disabled && slices.Contains(interactive, role) && u.isVisible(n.BackendDOMNodeID) {
			nodes = append(nodes, found{node{role, tidy(name)}, n.BackendDOMNodeID})
		}
	}
	return nodes
}

func (u user) isVisible(id int) bool {
	var resolved struct{ Object struct{ ObjectID string } }
	if u.tab.Call("DOM.resolveNode", map[string]any{"backendNodeId": id}, &resolved) != nil {
		return false // it has left the page
	}
	var answer struct {
		Result           struct{ Value bool }
		ExceptionDetails any
	}
	call := fmt.Sprintf("function () { %s; return isVisible(this) }", strings.Replace(visibleScript, "export ", "", 1))
	u.tab.Must("Runtime.callFunctionOn", map[string]any{"objectId": resolved.Object.ObjectID, "functionDeclaration": call}, &answer)
	if answer.ExceptionDetails != nil {
		u.t.Fatal(answer.ExceptionDetails)
	}
	return answer.Result.Value
}

// tidy writes a name as errand does: white space folded, without the glyphs of icon fonts, in 200 characters.
func tidy(name string) string {
	runes := []rune(strings.Join(strings.FieldsFunc(name, func(r rune) bool {
		return r <= ' ' || r == '\u00a0' || r >= '\ue000' && r <= '\uf8ff'
	}), " "))
	if len(runes) > 200 {
		return string(runes[:199]) + "…"
	}
	return string(runes)
}

// requireReach fails if observe gave too few of the nodes in all the surveys.
func (a *app) requireReach() {
	if r := a.tally.reached; float64(r.some) < leastReached*float64(r.all) {
		a.t.Errorf("observe gave %s nodes", r)
	}
}
