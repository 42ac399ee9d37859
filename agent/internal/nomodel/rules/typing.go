package rules

import (
	"slices"

	"errand/protocol"
)

// typing judges text that is typed at the caret as the strictest of the same
// text filled in, each of its keys pressed, and the click that selects a cell.
func (s scene) typing() Ruling {
	rulings := []Ruling{s.fill()}
	for _, name := range KeysOf(s.Action.Text) {
		rulings = append(rulings, s.pressing(name))
	}
	if c := s.control; c.Kind != protocol.KindField && (c.Tag == "td" || c.Role == "gridcell" || c.Role == "cell") {
		rulings = append(rulings, s.click())
	}
	return strictest(rulings...)
}

// pressing judges a key on the scene's control.
func (s scene) pressing(name string) Ruling {
	p := s.Proposal
	p.Action = protocol.Action{Op: protocol.OpPress, Key: name}
	return key(p)
}

// KeysOf names the keys that type a text, each once and in no order of the text's. Line breaks and tabs are never pressed.
func KeysOf(text string) (names []string) {
	characters := []rune(text)
	slices.Sort(characters)
	for _, r := range slices.Compact(characters) {
		if r == ' ' {
			names = append(names, "Space")
		} else if r > ' ' {
			names = append(names, string(r))
		}
	}
	return names
}

// strictest returns the first of the rulings that leave the least room.
func strictest(rulings ...Ruling) Ruling {
	return slices.MaxFunc(rulings, func(a, b Ruling) int { return a.strictness() - b.strictness() })
}

func (r Ruling) strictness() int {
	switch {
	case r.Risk == protocol.Irreversible:
		return 5
	case r.Risk != protocol.Safe && r.Final:
		return 4
	case r.NeedsPicture:
		return 3
	case r.Risk != protocol.Safe:
		return 2
	case !r.Final:
		return 1
	}
	return 0
}
