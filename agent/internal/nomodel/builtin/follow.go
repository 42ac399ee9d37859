package builtin

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"errand/agent/internal/choice"
	"errand/agent/internal/nomodel/obstacle"
	"errand/agent/internal/nomodel/task"
	"errand/agent/internal/nomodel/words"
	"errand/internal/seq"
	"errand/internal/texts"
	"errand/protocol"
)

const (
	button = protocol.KindButton
	field  = protocol.KindField
	list   = protocol.KindList
	toggle = protocol.KindToggle
)

// follow takes the next step for a clause.
func (t turn) follow(c task.Clause) *choice.Decision {
	switch c.Kind {
	case task.Expect:
		return t.expect(c)
	case task.Ask:
		return t.lookUp(c)
	case task.Fill:
		return t.fill(c)
	case task.Select:
		return t.pick(c)
	case task.Search:
		return t.search(c)
	case task.Upload:
		return t.upload(c)
	case task.Drag:
		return t.drag(c)
	case task.Press:
		return t.press(c)
	case task.Back:
		return t.step(c, protocol.Action{Op: protocol.OpBack})
	case task.Reload:
		return t.step(c, protocol.Action{Op: protocol.OpReload})
	case task.Scroll:
		if way, named := seq.First([]string{"up", "down", "left", "right", "top", "bottom"}, words.Split(c.Target).Has); named {
			return t.step(c, protocol.Action{Op: protocol.OpScroll, Direction: way})
		}
		return t.on(c, protocol.OpScroll, button, field, list, toggle)
	case task.Hover:
		return t.on(c, protocol.OpHover, button, field, list, toggle)
	case task.Download:
		if c.Kind = task.Open; len(t.match(wanted(c, c.Text, button))) > 0 {
			c.Target = c.Text // "Download" in the invoice's row, rather than the link that opens it
		}
		return t.on(c, protocol.OpDownload, button)
	case task.Check, task.Uncheck:
		if len(t.match(wanted(c, c.Target, toggle))) == 0 && len(t.match(wanted(c, c.Text, button))) > 0 {
			c.Target = c.Text // a button that reads "Turn off alerts"
			return t.on(c, protocol.OpClick, button)
		}
		return cmp.Or(t.several(c, c.Target, protocol.Op(c.Kind)), t.on(c, protocol.Op(c.Kind), toggle))
	case task.Accept, task.Dismiss:
		return t.settle(c)
	case task.Place:
		if ways := t.match(want{phrase: c.Target, kinds: []protocol.Kind{button}, opens: true}); len(ways) == 1 && leads(ways[0]) && ways[0].Href != t.Page.URL {
			return t.step(c, choice.On(protocol.OpClick, ways[0]))
		}
		// Without a way there, it is only where the next step's control must be found.
		if t.at++; t.at < len(t.task.Clauses) {
			next := t.task.Clauses[t.at]
			if !words.Keys(c.Target).Within(words.Keys("page " + t.Page.Title + " " + t.Page.URL)) {
				next.Target += " " + c.Target
			}
			return t.follow(next)
		}
		t.at--
	case task.Open:
		if url := address(c.Target); url != "" {
			return t.step(c, protocol.Action{Op: protocol.OpOpen, URL: url})
		}
	case task.Do, task.Click:
	}
	return t.click(c)
}

// step is the decision that does a clause.
func (t turn) step(c task.Clause, actions ...protocol.Action) *choice.Decision {
	return &choice.Decision{Op: actions[0].Op, Actions: actions, Bookmark: t.at + 1, Why: fmt.Sprintf("The task says “%s”.", texts.Clip(c.Text, 120))}
}

func (t turn) on(c task.Clause, op protocol.Op, kinds ...protocol.Kind) *choice.Decision {
	control, instead := t.find(c, c.Target, kinds...)
	return cmp.Or(instead, t.step(c, choice.On(op, control)))
}

func (t turn) click(c task.Clause) *choice.Decision {
	// "Save and continue" may be one button.
	if next := t.at + 1; next < len(t.task.Clauses) {
		whole := words.Split(c.Target + " and " + t.task.Clauses[next].Text)
		for _, control := range t.Page.Controls {
			if slices.Equal(words.Split(strings.ReplaceAll(control.Name, "&", "and")), whole) {
				d := t.step(c, choice.On(protocol.OpClick, control))
				d.Bookmark++
				return d
			}
		}
	}
	kinds := []protocol.Kind{button}
	if len(t.match(wanted(c, c.Target, button))) == 0 {
		if c.Kind != task.Do {
			kinds = append(kinds, toggle, field, list)
		} else if len(t.match(wanted(c, c.Target, toggle))) > 0 {
			return t.on(c, protocol.OpCheck, toggle) // a "Star" or a "Pin" that is a checkbox
		}
	}
	control, instead := t.find(c, c.Target, kinds...)
	a := choice.On(protocol.OpClick, control)
	if strings.HasPrefix(c.Verb, "double") {
		a.Count = 2
	} else if strings.HasPrefix(c.Verb, "right") {
		a.Button = "right"
	}
	return cmp.Or(instead, t.step(c, a))
}

// pick does "select X": in the list that is named, in the one list that has it, or as a radio button.
func (t turn) pick(c task.Clause) *choice.Decision {
	if onlyRoles(c.Target) {
		c.Target = "" // "from the list" names none
	}
	lists := t.match(wanted(c, c.Target, list))
	if len(lists) > 1 || len(lists) == 0 && c.Target == "" {
		lists = seq.Filter(t.Page.Controls, func(l protocol.Control) bool { return l.Kind == list && option(l, c.Value) != "" })
	}
	if len(lists) == 1 {
		a := choice.On(protocol.OpSelect, lists[0])
		a.Options = []string{cmp.Or(option(lists[0], c.Value), c.Value)}
		return t.step(c, a)
	}
	if d := t.several(c, c.Value, protocol.OpCheck); d != nil {
		return d
	}
	phrase := c.Value + " " + c.Target
	if len(t.match(wanted(c, phrase, toggle, button))) == 0 {
		phrase = c.Value // a group's legend is in a control's context only when it has twins
	}
	control, instead := t.find(c, phrase, toggle, button)
	op := protocol.OpClick
	if control.Kind == toggle {
		op = protocol.OpCheck
	}
	return cmp.Or(instead, t.step(c, choice.On(op, control)))
}

// several does "check A, B and C", if each names a checkbox of its own and the whole names none.
func (t turn) several(c task.Clause, phrase string, op protocol.Op) *choice.Decision {
	names := strings.Split(strings.NewReplacer(", and ", ",", " and ", ",").Replace(phrase), ",")
	whole := func(box protocol.Control) bool { return words.Keys(phrase).Within(words.Keys(box.Name)) }
	if len(names) < 2 || slices.ContainsFunc(t.Page.Controls, whole) {
		return nil
	}
	var actions []protocol.Action
	for _, name := range names {
		found := t.match(wanted(c, strings.TrimSpace(name), toggle))
		if len(found) != 1 || found[0].Role == "radio" {
			return nil
		}
		actions = append(actions, choice.On(op, found[0]))
	}
	return t.step(c, actions...)
}

func (t turn) search(c task.Clause) *choice.Decision {
	boxes := seq.Filter(t.Page.Controls, func(f protocol.Control) bool {
		return f.Kind == field && (f.Role == "searchbox" || words.Searches.In(words.Split(f.Name)))
	})
	// A box that is called Search beats one that filters a menu.
	if named := seq.Filter(boxes, func(f protocol.Control) bool { return words.Split(f.Name).Has("search") }); len(named) == 1 {
		boxes = named
	}
	if len(boxes) != 1 || t.answer(whichControl) != "" {
		control, instead := t.find(c, "", field)
		if instead != nil {
			return instead
		}
		boxes = []protocol.Control{control}
	}
	fill, enter := choice.On(protocol.OpFill, boxes[0]), choice.On(protocol.OpPress, boxes[0])
	fill.Text, enter.Key = c.Value, "Enter"
	return t.step(c, fill, enter)
}

func (t turn) press(c task.Clause) *choice.Decision {
	if c.Target == "" {
		return t.step(c, protocol.Action{Op: protocol.OpPress, Key: c.Value})
	}
	control, instead := t.find(c, c.Target, field, button, list, toggle)
	return cmp.Or(instead, t.step(c, protocol.Action{Op: protocol.OpPress, Key: c.Value, Target: protocol.Target{Ref: control.Ref}}))
}

func (t turn) upload(c task.Clause) *choice.Decision {
	files := seq.Filter(t.Files, func(f string) bool { return strings.Contains(c.Value, filepath.Base(f)) })
	if len(files) == 0 {
		files = t.downloadFor(c)
	}
	if len(files) == 0 && len(t.Files) == 1 && len(t.Ledger.Downloads()) == 0 && !strings.Contains(c.Value, ".") {
		files = t.Files
	}
	if len(files) == 0 {
		return giveUp("errand uploads only files that you name: write the full path of %s in the task, or give it with --file", c.Value)
	}
	kind := protocol.KindFile
	if len(obstacle.OfKind(t.Page, kind)) == 0 {
		// A button that opens the browser's file chooser does as well.
		if phrase := cmp.Or(c.Target, c.Verb); len(t.match(wanted(c, phrase, button))) > 0 {
			kind, c.Target = button, phrase
		}
	}
	control, instead := t.find(c, c.Target, kind)
	return cmp.Or(instead, t.step(c, protocol.Action{Op: protocol.OpUpload, Target: protocol.Target{Ref: control.Ref}, Files: files}))
}

func (t turn) drag(c task.Clause) *choice.Decision {
	to, seekPlace := t.find(c, c.Value, button, protocol.KindPane, protocol.KindSurface)
	from, seekThing := t.find(c, c.Target, button)
	return cmp.Or(seekPlace, seekThing, t.step(c, protocol.Action{Op: protocol.OpDrag, Target: protocol.Target{Ref: from.Ref}, To: protocol.Target{Ref: to.Ref}}))
}

// address returns the web address that a phrase is, or "".
func address(phrase string) string {
	host, _, _ := strings.Cut(phrase, "/")
	dot := strings.LastIndex(host, ".")
	switch {
	case strings.ContainsAny(phrase, " @"):
		return ""
	case strings.Contains(phrase, "://"):
		return phrase
	case strings.HasPrefix(host, "www."), dot > 0 && slices.Contains([]string{"com", "org", "net", "io", "dev", "gov", "edu"}, host[dot+1:]):
		return "https://" + phrase
	}
	return ""
}
