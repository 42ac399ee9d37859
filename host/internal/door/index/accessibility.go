package index

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/accessibility"

	"errand/host/internal/chrome/tab"
	"errand/internal/seq"
	"errand/protocol"
)

const (
	longestName = 200
	mostAnswers = 1000
)

// An answer is what Chrome's accessibility tree says of a control.
type answer struct {
	print string
	// ignored says that the tree leaves the control out, as under aria-hidden.
	ignored    bool
	role, name string
	// fromContents says that the name is only the text inside the control.
	fromContents bool
	states       []protocol.State
}

// stateOf maps an accessibility property and its value to a state.
var stateOf = map[[2]string]protocol.State{
	{"checked", "true"}: protocol.StateChecked, {"checked", "mixed"}: protocol.StateMixed,
	{"pressed", "true"}: protocol.StatePressed, {"selected", "true"}: protocol.StateSelected,
	{"expanded", "true"}: protocol.StateExpanded, {"expanded", "false"}: protocol.StateCollapsed,
	{"disabled", "true"}: protocol.StateDisabled, {"readonly", "true"}: protocol.StateReadOnly,
	{"required", "true"}: protocol.StateRequired, {"invalid", "true"}: protocol.StateInvalid,
	{"focused", "true"}: protocol.StateFocused,
}

// ask sends the questions about some nodes, and returns for each the function that waits for its answer.
func ask(ctx context.Context, nodes ...tab.Node) map[tab.Node]func() (answer, error) {
	byDocument := map[*tab.Document][]tab.Node{}
	for _, node := range nodes {
		byDocument[node.Document] = append(byDocument[node.Document], node)
	}
	waits := map[tab.Node]func() (answer, error){}
	for d, own := range byDocument {
		params := seq.Map(own, func(node tab.Node) accessibility.GetPartialAXTreeParams {
			return accessibility.GetPartialAXTreeParams{BackendNodeID: node.Backend, FetchRelatives: new(false)}
		})
		for i, wait := range tab.SendEach(ctx, d.Session(), accessibility.GetPartialAXTree, params) {
			waits[own[i]] = answerFrom(wait)
		}
	}
	return waits
}

func answerFrom(wait func() (accessibility.GetPartialAXTreeResult, error)) func() (answer, error) {
	return func() (answer, error) {
		tree, err := wait()
		if err != nil || len(tree.Nodes) == 0 || tree.Nodes[0].Ignored {
			return answer{ignored: true}, err
		}
		n := tree.Nodes[0]
		a := answer{role: textOf(n.Role), name: tidy(textOf(n.Name)), fromContents: isFromContents(n.Name)}
		for _, p := range n.Properties {
			if state, ok := stateOf[[2]string{string(p.Name), textOf(p.Value)}]; ok {
				a.states = append(a.states, state)
			}
		}
		return a, nil
	}
}

// isFromContents reports whether the source that gave a name is the text inside the node.
func isFromContents(name *accessibility.Value) bool {
	return name != nil && slices.ContainsFunc(name.Sources, func(s *accessibility.ValueSource) bool {
		return s.Type == accessibility.ValueSourceTypeContents && !s.Superseded && textOf(s.Value) != ""
	})
}

func textOf(v *accessibility.Value) (text string) {
	if v != nil && json.Unmarshal(v.Value, &text) != nil {
		return string(v.Value)
	}
	return text
}

// tidy folds white space, drops the glyphs of icon fonts and cuts to length.
func tidy(name string) string {
	runes := []rune(strings.Join(strings.FieldsFunc(name, func(r rune) bool {
		return r <= ' ' || r == '\u00a0' || r >= '\ue000' && r <= '\uf8ff'
	}), " "))
	if len(runes) > longestName {
		return string(runes[:longestName-1]) + "…"
	}
	return string(runes)
}

// name asks Chrome about the candidates whose answer is not remembered, all at once.
func (x *Index) name(ctx context.Context, candidates []candidate) (targets []Target, err error) {
	nodes := make([]tab.Node, len(candidates))
	for i, c := range candidates {
		if nodes[i], err = c.document.Known(c.ID); err != nil {
			return nil, err
		}
	}
	var unknown []tab.Node
	for i, c := range candidates {
		known, ok := x.memoryOf(c.document).answers[c.ID]
		if remembered := ok && known.print == c.Print && !known.ignored; !remembered && !c.Oversized {
			unknown = append(unknown, nodes[i])
		}
	}
	waits := ask(ctx, unknown...)
	for i, c := range candidates {
		m := x.memoryOf(c.document)
		a, ok := m.answers[c.ID]
		if a.ignored = a.ignored || !ok || c.Oversized; waits[nodes[i]] != nil {
			var failed error
			if a, failed = waits[nodes[i]](); failed != nil {
				// A control that left the page meanwhile is simply not offered.
				reason := protocol.ReasonOf(failed)
				if left := reason == protocol.ReasonDetached || c.Frame != "" && reason == protocol.ReasonFrameNavigated; !left {
					err = cmp.Or(err, failed)
				}
				continue
			}
			a.print = c.Print
			m.answers[c.ID] = a
		}
		targets = append(targets, Target{Node: nodes[i], Control: c.control(a), Meaning: c.Meaning, answer: a})
	}
	for _, c := range candidates {
		if m := x.memoryOf(c.document); len(m.answers) > mostAnswers {
			clear(m.answers)
		}
	}
	return targets, err
}

// control returns the candidate with Chrome's role, name and states, where it has any.
func (c candidate) control(a answer) protocol.Control {
	control := c.Control
	// A pane or a surface holds other things, and is not called what they say.
	if a.fromContents && (c.Kind == protocol.KindPane || c.Kind == protocol.KindSurface) {
		a.name = ""
	}
	control.Name = cmp.Or(a.name, tidy(c.Name))
	switch a.role {
	case "", "generic", "none", "LabelText", "paragraph":
		control.Role = cmp.Or(c.Role, map[protocol.Kind]string{protocol.KindButton: "clickable"}[c.Kind], string(c.Kind))
	default:
		control.Role = a.role
	}
	if !a.ignored {
		control.States = slices.Clone(a.states)
		for _, state := range []protocol.State{protocol.StatePassword, protocol.StateDraggable} {
			if c.Is(state) {
				control.States = append(control.States, state)
			}
		}
	}
	if c.Side == "above" || c.Side == "below" {
		control.States = append(control.States, protocol.StateOffscreen)
	}
	if control.Text = tidy(c.Text); strings.Contains(squeeze(control.Name), strings.TrimSuffix(squeeze(control.Text), "…")) {
		control.Text = ""
	}
	return control
}

func squeeze(s string) string { return strings.ToLower(strings.ReplaceAll(s, " ", "")) }
