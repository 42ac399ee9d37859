package door

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"errand/host/internal/door/aim"
	"errand/host/internal/door/internal/input"
	"errand/protocol"
)

const (
	// slideLimit is how long a slider is moved for.
	slideLimit = 20 * time.Second
	// stepLimit is how long a slider has to show that a key moved it.
	stepLimit = 200 * time.Millisecond
	// farSteps is the distance from which larger keys are tried, and the most values that are looked through for a word.
	farSteps = 50
)

// A slide is the setting of an ARIA slider or spin button.
type slide struct {
	// goal is the number that is wanted. Without one, the value is a word.
	goal    float64
	numeric bool
	// shown says that the number is the one in aria-valuetext, and not aria-valuenow.
	shown bool
	at    notch
}

// A notch is a slider's value and range, as it declares them.
type notch struct {
	Now  *float64 `json:"now"`
	Min  *float64 `json:"min"`
	Max  *float64 `json:"max"`
	Text string   `json:"text"`
}

func (n notch) String() string {
	if n.Text != "" || n.Now == nil {
		return n.Text
	}
	return strconv.FormatFloat(*n.Now, 'f', -1, 64)
}

// numberIn returns the one number in a text such as "$1,200" or "15 km".
func numberIn(text string) (float64, bool) {
	found := regexp.MustCompile(`-?\d(?:[\d.,]*\d)?`).FindAllString(strings.ReplaceAll(text, "−", "-"), 2)
	if len(found) != 1 {
		return 0, false
	}
	spelled, ok := amount(found[0])
	number, err := strconv.ParseFloat(spelled+"0", 64)
	return number, ok && err == nil
}

// value is the number that the goal is compared with.
func (s slide) value() float64 {
	if number, ok := numberIn(s.at.Text); s.shown && ok {
		return number
	}
	if s.at.Now == nil {
		return math.NaN()
	}
	return *s.at.Now
}

func (s slide) reached(text string) bool {
	if s.numeric {
		return math.Abs(s.value()-s.goal) <= 1e-9*max(1, math.Abs(s.goal))
	}
	return strings.EqualFold(s.at.Text, strings.TrimSpace(text))
}

func (a *attempt) planSlide(ctx context.Context) error {
	s, text := &a.field.slide, strings.TrimSpace(a.field.text)
	if err := a.target.Node.Call(ctx, &s.at, "steppedValue"); err != nil {
		return err
	}
	shown, showsNumber := numberIn(s.at.Text)
	if goal, err := strconv.ParseFloat(text, 64); err == nil && s.at.Now != nil && !math.IsNaN(goal) && !math.IsInf(goal, 0) {
		s.goal, s.numeric = goal, true
	} else if goal, ok := numberIn(text); ok && (showsNumber || s.at.Text == "" && s.at.Now != nil) {
		s.goal, s.numeric, s.shown = goal, true, showsNumber && (s.at.Now == nil || shown != *s.at.Now)
	}
	canBeWord := s.at.Text != "" && (!showsNumber || strings.ContainsAny(text, "0123456789"))
	switch low, high := s.at.Min, s.at.Max; {
	case a.action.Secret != "" || text == "" || !s.numeric && !canBeWord:
		return protocol.ReasonUnsuitable.Errorf("%s takes a value like %q", describe(a.target.Control), cmp.Or(s.at.String(), "5"))
	case !s.numeric || s.shown:
	case low != nil && s.goal < *low:
		return protocol.ReasonUnsuitable.Errorf("%s goes no lower than %v", describe(a.target.Control), *low)
	case high != nil && s.goal > *high:
		return protocol.ReasonUnsuitable.Errorf("%s goes no higher than %v", describe(a.target.Control), *high)
	}
	return nil
}

// slideTo moves the focused slider by keys. Its steps are learnt from what each key does.
func (a *attempt) slideTo(ctx context.Context) error {
	s := &a.field.slide
	if s.reached(a.field.text) {
		a.checked("it has that value already")
		return nil
	}
	defer a.sent("the keys that move it")
	if !s.numeric {
		return a.slideToWord(ctx)
	}
	deadline := time.Now().Add(slideLimit)
	up, down, step, err := a.learnStep(ctx)
	if err != nil || step == 0 {
		return err
	}
	if err := a.jumpToEnd(ctx, step); err != nil {
		return err
	}
	if math.Abs(s.goal-s.value()) > farSteps*step {
		if err := a.stepTowards(ctx, input.PageUp, input.PageDown, 0, deadline); err != nil {
			return err
		}
	}
	return a.stepTowards(ctx, up, down, step, deadline)
}

// learnStep finds the keys that raise and lower the value, and by how much.
func (a *attempt) learnStep(ctx context.Context) (up, down input.Key, step float64, err error) {
	s := &a.field.slide
	for _, pair := range [][2]input.Key{{input.Up, input.Down}, {input.Right, input.Left}, {input.Down, input.Up}, {input.Left, input.Right}} {
		from, rises := s.value(), s.goal > s.value()
		if err := a.nudge(ctx, map[bool]input.Key{true: pair[0], false: pair[1]}[rises], 1); err != nil {
			return up, down, 0, err
		}
		if moved := s.value() - from; math.Abs(moved) > 0 {
			if moved > 0 != rises {
				pair[0], pair[1] = pair[1], pair[0]
			}
			return pair[0], pair[1], math.Abs(moved), nil
		}
	}
	return up, down, 0, nil
}

// jumpToEnd presses Home or End where that saves many steps.
func (a *attempt) jumpToEnd(ctx context.Context, step float64) error {
	s := &a.field.slide
	for key, end := range map[input.Key]*float64{input.Home: s.at.Min, input.End: s.at.Max} {
		if end != nil && !s.shown && math.Abs(s.goal-*end)+farSteps*step < math.Abs(s.goal-s.value()) {
			return a.nudge(ctx, key, 1)
		}
	}
	return nil
}

// stepTowards presses two keys until neither brings the value nearer. A step of zero is not yet known.
func (a *attempt) stepTowards(ctx context.Context, up, down input.Key, step float64, deadline time.Time) error {
	s := &a.field.slide
	for time.Now().Before(deadline) {
		from, key, back, times := s.value(), up, down, 1
		distance := math.Abs(s.goal - from)
		if s.reached("") || !(distance > step/2) {
			return nil
		}
		if s.goal < from {
			key, back = down, up
		}
		if step > 0 {
			// Half of the way at a time, since steps may grow along the scale.
			times = max(1, int(min(distance/step/2, 4*burst)))
		}
		if err := a.nudge(ctx, key, times); err != nil || s.value() == from {
			return err
		}
		if times == 1 && !(math.Abs(s.goal-s.value()) < distance) {
			return a.nudge(ctx, back, 1)
		}
		step = math.Abs(s.value()-from) / float64(times)
	}
	return nil
}

// slideToWord looks through the values for one of that name, and goes back if there is none.
func (a *attempt) slideToWord(ctx context.Context) error {
	s := &a.field.slide
	start := s.at.Text
	for _, pair := range [][2]input.Key{{input.Up, input.Down}, {input.Right, input.Left}} {
		moved := false
		for i, key := range []input.Key{pair[0], pair[1], pair[0]} {
			goal := []string{a.field.text, a.field.text, start}[i]
			for n, last := 0, ""; n < 2*farSteps && s.at.Text != last && !s.reached(goal); n++ {
				last = s.at.Text
				if err := a.nudge(ctx, key, 1); err != nil || s.reached(a.field.text) {
					return err
				}
				moved = moved || s.at.Text != start
			}
		}
		if moved {
			break
		}
	}
	return nil
}

// nudge presses a key several times, and reads the value that it leaves.
func (a *attempt) nudge(ctx context.Context, key input.Key, times int) (err error) {
	s, node := &a.field.slide, a.target.Node
	for left := times; left > 0; left -= burst {
		keys := slices.Repeat([]input.Key{key}, min(left, burst))
		if err := a.piece(ctx, func() error { return input.Press(ctx, a.tab, keys...) }); err != nil {
			return err
		}
	}
	if err := aim.NextFrame(ctx, node); err != nil {
		return err
	}
	before := fmt.Sprint(s.value(), s.at)
	until(ctx, node.Document, stepLimit, func() bool {
		err = node.Call(ctx, &s.at, "steppedValue")
		return err != nil || fmt.Sprint(s.value(), s.at) != before
	})
	return err
}

func (a *attempt) confirmSlide(ctx context.Context) error {
	s := &a.field.slide
	if a.target.Node.Call(ctx, &s.at, "steppedValue") != nil {
		a.inspect("the control could be read back only before the page went on")
	}
	if a.receipt.Value = s.at.String(); !s.reached(a.field.text) {
		return protocol.ReasonValueDiffers.Errorf("the control reads back %q: its keys took it no nearer to %q", a.receipt.Value, a.field.text)
	}
	a.proved("the control reads back the value")
	return nil
}
