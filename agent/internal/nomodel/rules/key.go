package rules

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"errand/agent/internal/nomodel/words"
	"errand/internal/texts"
	"errand/protocol"
)

// A chord is a key with its modifiers, in lower case.
type chord struct {
	key string
	// command is Control, Meta or Alt.
	command, shift bool
}

func parseChord(text string) chord {
	text = strings.ToLower(text)
	cut := strings.LastIndexByte(text[:max(len(text)-1, 0)], '+') + 1
	c := chord{key: text[cut:]}
	for modifier := range strings.SplitSeq(text[:cut], "+") {
		c.shift = c.shift || modifier == "shift"
		c.command = c.command || modifier != "shift" && modifier != ""
	}
	switch c.key {
	case "return", "numpadenter", "\n", "\r":
		c.key = "enter"
	case " ", "spacebar":
		c.key = "space"
	case "del":
		c.key = "delete"
	}
	return c
}

func (c chord) isOneOf(keys string) bool { return len(c.key) == 1 && strings.Contains(keys, c.key) }

func (c chord) moves() bool {
	return slices.Contains([]string{"tab", "escape", "esc", "home", "end", "pageup", "pagedown", "up", "down", "left", "right", "shift", "control", "alt", "meta"}, strings.TrimPrefix(c.key, "arrow"))
}

// key judges a key press as the control that it would set off.
func key(p protocol.Proposal) Ruling {
	c := parseChord(p.Action.Key)
	focus := cmp.Or(p.Subject, &protocol.Subject{})
	s := newScene(p, focus)
	inField := focus.Kind == protocol.KindField
	switch {
	case c.moves():
		if focus.Submits && !inField && focus.Kind != protocol.KindButton && c.key != "tab" && c.key != "escape" {
			return first(unclear("changing %s submits its form", quote(s.label.shown)), s.byForm)
		}
		return safe("the key only moves")
	case c.key == "enter" && p.Trigger != nil && p.Trigger.Submits && focus.Tag == "input":
		return newScene(p, p.Trigger).click()
	case c.key == "enter" && (inField || focus.Kind == protocol.KindToggle || focus.Kind == protocol.KindList):
		return s.enter(c)
	case (c.key == "enter" || c.key == "space") && !inField && focus.Kind != "" && focus.Kind != protocol.KindPane:
		return s.click()
	case c.command && c.key == "s":
		s.label = readLabel("Save")
		return first(unremarkable(), s.byForm)
	case c.command && c.isOneOf("acvxzyfbiuk+-=0"):
		return safe("the key only edits or finds")
	case inField && (!c.command || c.key == "backspace" || c.key == "delete"):
		if utf8.RuneCountInString(c.key) == 1 {
			return s.typed(utf8.RuneCountInString(focus.Value) + 1)
		}
		return safe("typing commits nothing")
	case c.key == "delete" || c.key == "backspace":
		return irreversible(words.Delete, "outside a field, %s removes what is selected", quote(p.Action.Key))
	case focus.Kind == protocol.KindSurface:
		return needsPicture("a key on a surface has no name to judge it by")
	case !c.command && (c.key == "space" || c.key == "f2" || focus.Kind == protocol.KindList || c.isOneOf("/?jknpg")):
		return unremarkable()
	}
	return unclear("%s may be one of the page's shortcuts", quote(p.Action.Key))
}

// enter judges Enter in a field where the browser presses no button. A script
// may listen for it, or for Control+Enter, and do what any button beside it does.
func (s scene) enter(c chord) Ruling {
	field := s.control
	purpose := words.ReadCode(texts.Clip(field.Name, maxLabel), texts.Clip(field.Hints, maxLabel))
	multiline := field.Tag != "input" && field.Tag != "select" && field.Kind == protocol.KindField
	searches := field.Type == "search" || field.Role == "searchbox" || field.Landmark == "search" || s.label.text.Starts(words.View) || s.searches()
	switch {
	case searches && !s.posts():
		return first(safe(onlySearches), s.byFormTarget)
	case s.takesCommands():
		return irreversible(words.Operate, "Enter runs what stands in %s", quote(s.label.shown))
	case multiline && !c.command && (c.shift || s.form.method != "" && !purpose.Has(words.Chat)):
		return safe("Enter only starts a new line")
	}
	if s.Trigger != nil {
		if r := newScene(s.Proposal, s.Trigger).click(); r.Risk == protocol.Irreversible {
			return r
		}
	}
	for _, name := range s.form.buttons {
		button := *field
		button.Control = protocol.Control{Role: "button", Kind: protocol.KindButton, Name: name}
		button.Hints, button.Opens = "", false
		b := newScene(s.Proposal, &button)
		if len(b.label.verbs) == 0 && b.label.isHarmless() || b.label.tone == words.Abort || b.label.isBlank() {
			continue
		}
		if r := b.button(); r.Risk == protocol.Irreversible {
			return r
		}
	}
	if purpose.Has(words.Message) || c.command && multiline {
		return irreversible(words.Send, "Enter may send what stands in %s", quote(s.label.shown))
	}
	handsIn := *field
	handsIn.Submits = field.Submits || s.form.method != ""
	s.control, s.label = &handsIn, label{shown: "Enter", tone: words.Affirm}
	return first(unremarkable(), s.byForm, s.byPrompt, s.byRecord, s.byPost)
}
