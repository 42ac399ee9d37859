package door

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"errand/host/internal/door/internal/input"
)

const (
	// mostSteps is how far a caret is taken one character at a time.
	mostSteps = 400
	// farLines is the distance from which a caret goes by pages.
	farLines = 100
	// seekLimit is how long a caret may travel. From where it is then, more text is rewritten.
	seekLimit = 10 * time.Second
)

// selectByKeys selects a span in an editor that keeps its own selection, and returns what it did select. That is
// the span or more: no key stops inside a fold or an emoji. Each move is measured by what the editor would copy.
func (a *attempt) selectByKeys(ctx context.Context, text []rune, want span) (got span, err error) {
	if want.start == len(text) {
		if there, err := a.goToEnd(ctx, text); err != nil || there {
			return want, err
		}
	} else if got.start, err = a.seek(ctx, text, want.start); err != nil {
		return got, err
	} else if got.end, err = a.extend(ctx, text, got.start, want.end); err != nil || got.end >= want.end {
		return got, err
	}
	all, err := a.selectWith(ctx, input.SelectAll(), 1)
	if err == nil && all.Text != string(text) {
		err = errChanged
	}
	return span{0, len(text)}, err
}

// goToEnd puts the caret at the end of a text, and reports whether it was seen to be there.
func (a *attempt) goToEnd(ctx context.Context, text []rune) (bool, error) {
	if err := a.move(ctx, input.Bottom(), 1); err != nil || len(text) == 0 {
		return true, err
	}
	behind, err := a.selectWith(ctx, input.Top().Shifted(), 1)
	if err != nil || behind.Text != string(text) {
		return false, err
	}
	return true, a.move(ctx, input.Bottom(), 1)
}

// A stride is a key that extends a selection, pressed a number of times.
type stride struct {
	key   input.Key
	times int
}

// seek puts the caret at a place in the text, or as near before it as keys get, and returns where.
func (a *attempt) seek(ctx context.Context, text []rune, to int) (at int, err error) {
	if err := a.move(ctx, input.Top(), 1); err != nil {
		return 0, err
	}
	var taken []stride
	deadline := time.Now().Add(seekLimit)
	for _, key := range []input.Key{input.PageDown, input.Down, input.Right} {
		// pageLines is the most lines that a page was seen to have, and most bounds the presses after a move that went too far.
		for pageLines, most := 0, 4*burst; time.Now().Before(deadline); {
			next := stride{key.Shifted(), min(most, pressesWithin(text[at:to], key, pageLines))}
			if next.times == 0 {
				break
			}
			reached, err := a.reach(ctx, text, 0, next)
			if err == nil && reached > at && reached <= to {
				pageLines = max(pageLines, lineBreaks(text[at:reached])/next.times+1)
				at, taken = reached, append(taken, next)
				continue
			}
			if err == nil && reached != at {
				at, err = a.retrace(ctx, text, taken, to)
			}
			if err != nil {
				return 0, err
			}
			if most = next.times / 2; at == 0 {
				taken = nil
			}
		}
	}
	if at == 0 {
		return 0, a.move(ctx, input.Top(), 1)
	}
	return at, a.move(ctx, input.Right, 1)
}

// retrace takes strides again from the top, since a key that ran into the end of the text is not undone by its opposite.
func (a *attempt) retrace(ctx context.Context, text []rune, taken []stride, to int) (at int, err error) {
	if err := a.move(ctx, input.Top(), 1); err != nil || len(taken) == 0 {
		return 0, err
	}
	for _, s := range taken[:len(taken)-1] {
		if err := a.move(ctx, s.key, s.times); err != nil {
			return 0, err
		}
	}
	if at, err = a.reach(ctx, text, 0, taken[len(taken)-1]); err != nil || at >= 0 && at <= to {
		return at, err
	}
	return 0, a.move(ctx, input.Top(), 1)
}

// extend selects from the caret up to a place in the text or past it, and returns the selection's end, or -1.
func (a *attempt) extend(ctx context.Context, text []rune, from, to int) (at int, err error) {
	deadline := time.Now().Add(seekLimit)
	for at = from; at < to && time.Now().Before(deadline); {
		rest := text[at:to]
		next := stride{input.Right.Shifted(), pressesWithin(rest, input.Right, 0)}
		if lines := lineBreaks(rest); lines > 1 || len(rest) > mostSteps {
			next = stride{input.Down.Shifted(), max(1, min(lines-1, 4*burst))}
		}
		before := at
		if at, err = a.reach(ctx, text, from, next); err != nil || at <= before {
			return -1, err
		}
	}
	return at, nil
}

// reach takes a stride, and returns the end of the selection that starts at from, or -1 if something else is selected.
func (a *attempt) reach(ctx context.Context, text []rune, from int, s stride) (int, error) {
	selected, err := a.selectWith(ctx, s.key, s.times)
	if err != nil || !strings.HasPrefix(string(text[from:]), selected.Text) {
		return -1, err
	}
	return from + utf8.RuneCountInString(selected.Text), nil
}

// pressesWithin is how often a key can be pressed without passing the end of a text, unless lines are folded.
func pressesWithin(text []rune, key input.Key, pageLines int) int {
	lines := lineBreaks(text)
	switch {
	case key == input.PageDown && lines < max(farLines, pageLines):
		return 0
	case key == input.PageDown && pageLines == 0:
		return 1
	case key == input.PageDown:
		return lines / pageLines
	case key == input.Down && lines == 0:
		// A long line may be wrapped.
		return len(text) / mostSteps
	case key == input.Down:
		return lines
	case len(text) == 0 || len(text) > mostSteps:
		return 0
	}
	// Outside of ASCII, several characters may be one step.
	if plain := slices.IndexFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }); plain >= 0 {
		return max(plain, (len(text)-plain)/8, 1)
	}
	return len(text)
}

func lineBreaks(text []rune) int { return strings.Count(string(text), "\n") }
