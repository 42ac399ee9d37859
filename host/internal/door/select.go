package door

import (
	"context"
	"slices"
	"strings"
	"time"

	"errand/host/internal/door/aim"
	"errand/host/internal/door/guard"
	"errand/host/internal/door/index"
	"errand/protocol"
)

// optionLimit is how long a list has to show the option that is wanted.
const optionLimit = 2 * time.Second

// A list is what is known of the control that is being chosen from.
type list struct {
	// Native is a <select>. Any other is opened and clicked as a person would.
	Native bool     `json:"native"`
	Labels []string `json:"labels"`

	picked []index.Target
}

func (a *attempt) planSelect(ctx context.Context) error {
	if err := a.target.Node.Call(ctx, &a.list, "planSelect", a.action.Options); err != nil {
		return err
	}
	option := protocol.Control{Role: "option", Kind: protocol.KindButton, Name: strings.Join(a.list.Labels, ", ")}
	a.proposal.Trigger = &protocol.Subject{Control: option, Tag: "option"}
	return nil
}

func (a *attempt) choose(ctx context.Context) error {
	if a.list.Native {
		if err := a.focus(ctx); err != nil && protocol.ReasonOf(err) != protocol.ReasonFocusLost {
			return err
		}
		// The script checks, chooses and reads back in one go, so a refusal from it means that nothing changed.
		err := a.target.Node.Call(ctx, &a.field.now, "chooseNative", a.action.Options)
		if a.delivered = !slices.Contains(refusals, protocol.ReasonOf(err)); a.delivered {
			a.sent("the choice, with input and change events from a script")
		}
		return err
	}
	for _, label := range a.list.Labels {
		if err := a.chooseOption(ctx, label); err != nil {
			return err
		}
	}
	return nil
}

var refusals = []protocol.Reason{protocol.ReasonStale, protocol.ReasonDetached, protocol.ReasonDisabled, protocol.ReasonNotFound, protocol.ReasonAmbiguous}

func (a *attempt) chooseOption(ctx context.Context, label string) error {
	if !a.awaitOptions(ctx, 0) {
		if err := a.clickOn(ctx, a.target); err != nil {
			return err
		}
		a.awaitOptions(ctx, suggestionLimit)
	}
	option, err := a.findOption(ctx, label, 0)
	if protocol.ReasonOf(err) == protocol.ReasonNotFound {
		if err := a.search(ctx, label); err != nil {
			return err
		}
		option, err = a.findOption(ctx, label, optionLimit)
	}
	if err != nil {
		return err
	}
	a.list.picked = append(a.list.picked, option)
	var chosen bool
	// A second click would take an option of a multiple list off again.
	if err := option.Node.Call(ctx, &chosen, "isTicked"); err != nil || chosen {
		return err
	}
	return a.clickOn(ctx, &option)
}

// clickOn is a whole guarded click, on the list or on one of its options.
func (a *attempt) clickOn(ctx context.Context, target *index.Target) (err error) {
	if a.aim, err = aim.Find(ctx, a.aimAt(target, nil)); err != nil {
		return err
	}
	if err := a.guardPart(ctx, target, guard.Click); err != nil {
		return err
	}
	return a.click(ctx)
}

// guardPart arms the guard for one part of a choice. A list that has been opened
// no longer reads as it did, so only the first part is held to the verdict's terms.
func (a *attempt) guardPart(ctx context.Context, target *index.Target, input guard.Input) error {
	switch {
	case target != a.target:
		return a.guardAt(ctx, target, guard.Orders{Input: input})
	case a.delivered:
		return a.guardNode(ctx, target, guard.Orders{Input: input})
	}
	return a.guardAt(ctx, target, guard.Orders{Input: input, Terms: a.terms})
}

// search types an option's name into a list that shows only what matches, if it has a text box.
func (a *attempt) search(ctx context.Context, label string) error {
	list := a.target
	box, err := a.door.index.Single(ctx, list.Node.Document, "findSearchBox", list.Node.ID)
	if protocol.ReasonOf(err) == protocol.ReasonNotFound {
		return nil
	} else if err != nil {
		return err
	}
	if box.Node != list.Node {
		// What is around the box is the options, which change with each key.
		a.target, box.Meaning = &box, nil
		defer func() { a.target = list }()
	}
	a.field.text, a.field.plan.Method = label, "type"
	if err := a.guardPart(ctx, a.target, guard.Text); err != nil {
		return err
	}
	if err := a.focus(ctx); err != nil {
		return err
	}
	return a.enterText(ctx)
}

// awaitOptions reports whether the target shows options, waiting up to a limit for them.
func (a *attempt) awaitOptions(ctx context.Context, limit time.Duration) (open bool) {
	until(ctx, a.target.Node.Document, limit, func() bool { return a.target.Node.Call(ctx, &open, "isOpen") != nil || open })
	return open
}

func (a *attempt) findOption(ctx context.Context, label string, limit time.Duration) (option index.Target, err error) {
	node := a.target.Node
	until(ctx, node.Document, limit, func() bool {
		option, err = a.door.index.Single(ctx, node.Document, "findOption", node.ID, label)
		return protocol.ReasonOf(err) != protocol.ReasonNotFound
	})
	return option, err
}

func (a *attempt) confirmSelect(ctx context.Context) error {
	a.readBackAgain(ctx)
	a.receipt.Value = abridge(a.field.now.Value)
	if a.list.Native {
		for _, label := range a.list.Labels {
			if !slices.Contains(a.field.now.Chosen, label) || len(a.field.now.Chosen) > len(a.list.Labels) {
				return protocol.ReasonValueDiffers.Errorf("the list reads back %q", a.receipt.Value)
			}
		}
	}
	for _, option := range a.list.picked {
		var chosen bool
		if err := a.target.Node.Call(ctx, &chosen, "isChosen", option.Node.ID, option.Control.Name); err != nil {
			return err
		}
		if !chosen {
			return protocol.ReasonValueDiffers.Errorf("%q received the click, but the list does not show it as chosen", option.Control.Name)
		}
	}
	a.proved("the list reads back %s", strings.Join(a.list.Labels, ", "))
	return nil
}
