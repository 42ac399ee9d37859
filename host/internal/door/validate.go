package door

import (
	"cmp"
	"context"
	"unicode/utf8"

	"errand/host/internal/door/index"
	"errand/host/internal/door/internal/input"
	"errand/protocol"
)

// The limits on what a caller may ask for.
const (
	longestText               = 100_000
	longestQuery              = 1000
	longestURL                = 8192
	mostOptions               = 100
	mostPixels                = 1_000_000
	longestWait               = 120       // seconds
	smallestSide, largestSide = 100, 4000 // of a viewport
)

var invalid = protocol.ReasonInvalid.Errorf

func checkQuery(q protocol.Query) error {
	switch {
	case len(q.Text) > longestQuery:
		return invalid("a query is at most %d bytes", longestQuery)
	case q.Limit < 0 || q.Limit > index.MostControls:
		return invalid("the limit on controls is between 1 and %d", index.MostControls)
	}
	return nil
}

// Validate returns what is wrong with an action that needs no page to tell.
func Validate(action protocol.Action) error {
	return (&attempt{action: action}).validate(context.Background())
}

func (a *attempt) validate(context.Context) (err error) {
	action := &a.action
	var known bool
	if a.op, known = operationFor(action.Op); !known {
		return invalid("%q is not an operation", action.Op)
	}
	if a.modifiers, err = input.ParseModifiers(action.Modifiers); err != nil {
		return err
	}
	if action.Op == protocol.OpPress {
		if a.key, err = input.ParseKey(action.Key); err != nil {
			return err
		}
		action.Key = a.key.String()
	}
	_, directed := directions[action.Direction]
	needsDirection := action.Op == protocol.OpWheel || action.Op == protocol.OpScroll && action.Target.IsZero()
	switch {
	case a.op.target == required && action.Target.IsZero():
		return invalid("%s needs a control: a ref from observe, or a CSS selector", action.Op)
	case a.op.target == none && !action.Target.IsZero():
		return invalid("%s takes no control", action.Op)
	case len(action.Text) > longestText || !utf8.ValidString(action.Text):
		return invalid("text is at most %d bytes of UTF-8", longestText)
	case action.Secret != "" && (action.Op != protocol.OpFill || action.Text != ""):
		return invalid("a secret is for fill, in place of text")
	case len(action.URL) > longestURL:
		return invalid("an address is at most %d bytes", longestURL)
	case action.Op == protocol.OpSelect && (len(action.Options) == 0 || len(action.Options) > mostOptions):
		return invalid("select needs between 1 and %d options", mostOptions)
	case action.Button != "" && !input.IsButton(action.Button):
		return invalid("%q is not a mouse button; use left, right or middle", action.Button)
	case action.Count < 0 || action.Count > 3:
		return invalid("a click is single, double or triple")
	case !directed && (action.Direction != "" || needsDirection):
		return invalid("%s needs a direction: up, down, left, right, top or bottom", action.Op)
	case action.Pixels < 0 || action.Pixels > mostPixels:
		return invalid("a distance is between 1 and %d pixels", mostPixels)
	case action.Seconds < 0 || action.Seconds > longestWait:
		return invalid("a wait is at most %d seconds", longestWait)
	}
	return cmp.Or(checkEdit(*action), checkWait(*action), checkSize(*action), checkTarget(action.Target), checkTarget(action.To), checkSpot(action.At), checkSpot(action.ToAt))
}

func checkEdit(action protocol.Action) error {
	switch {
	case action.Op != protocol.OpFill && (action.Append || action.Replace != ""):
		return invalid("append and replace are for fill, not for %s", action.Op)
	case action.Append && action.Replace != "":
		return invalid("a fill appends or replaces, not both")
	case len(action.Replace) > longestText || !utf8.ValidString(action.Replace):
		return invalid("the text to replace is at most %d bytes of UTF-8", longestText)
	case action.Op == protocol.OpType && action.Text == "":
		return invalid("type needs text")
	}
	return nil
}

func checkWait(action protocol.Action) error {
	switch {
	case action.Gone == "":
		return nil
	case action.Op != protocol.OpWait || action.Text != "":
		return invalid("gone is for wait, in place of text")
	case plainWords(action.Gone) == "" || len(action.Gone) > longestText:
		return invalid("the text to wait for the end of is not blank, and at most %d bytes", longestText)
	}
	return nil
}

func checkSize(action protocol.Action) error {
	switch least, most := min(action.Width, action.Height), max(action.Width, action.Height); {
	case least == 0 && most == 0:
		return nil
	case action.Op != protocol.OpResize:
		return invalid("width and height are for resize, not for %s", action.Op)
	case least < smallestSide || most > largestSide:
		return invalid("a viewport's width and height are each between %d and %d pixels", smallestSide, largestSide)
	}
	return nil
}

func checkTarget(t protocol.Target) error {
	if t.Ref != "" && (t.CSS != "" || t.Locator != nil) || t.CSS != "" && t.Locator != nil {
		return invalid("name a control in one way: a ref, a selector or a locator")
	}
	if len(t.CSS) > longestQuery {
		return invalid("a selector is at most %d bytes", longestQuery)
	}
	return nil
}

func checkSpot(s *protocol.Spot) error {
	if s != nil && (min(s.X, s.Y) < 0 || max(s.X, s.Y) > 1) {
		return invalid("a spot is two fractions between 0 and 1 of the control's width and height")
	}
	return nil
}
