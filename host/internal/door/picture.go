package door

import (
	"context"
	"slices"

	"errand/host/internal/chrome/tab"
	"errand/host/internal/door/aim"
	"errand/host/internal/door/geometry"
	"errand/host/internal/door/index"
	"errand/host/internal/door/picture"
	"errand/protocol"
)

// Picture takes a screenshot.
func (d *Door) Picture(ctx context.Context, shot protocol.Shot) (protocol.Picture, error) {
	return inTurn(ctx, d, func(stored secrets) (protocol.Picture, error) {
		if shot.Page != 0 {
			return d.shootPage(ctx, shot, stored)
		}
		if shot.Full {
			return look(ctx, d, shot.Tab, func(t *tab.Tab) (protocol.Picture, error) { return d.shootFull(ctx, t, stored) })
		}
		if shot.Crop != "" && shot.Tab == 0 {
			shot.Tab, _ = d.index.TabOf(shot.Crop) // resolving it says what is wrong
		}
		return look(ctx, d, shot.Tab, func(t *tab.Tab) (protocol.Picture, error) { return d.shoot(ctx, t, shot, stored) })
	})
}

func (d *Door) shoot(ctx context.Context, t *tab.Tab, shot protocol.Shot, stored secrets) (protocol.Picture, error) {
	main, err := t.Main(ctx)
	if err != nil {
		return protocol.Picture{}, err
	}
	var edits picture.Edits
	var part *protocol.Part
	if shot.Crop != "" {
		if edits.Crop, part, err = d.cropOf(ctx, t, shot); err != nil {
			return protocol.Picture{}, err
		}
	}
	for _, ref := range shot.Marks {
		// A control that is gone or out of view gets no mark.
		if box, _ := d.boundsOf(ctx, t, ref); !box.Empty() {
			mark := picture.Mark{Box: box, Label: string(ref)}
			if ref == shot.Crop {
				mark.Label = ""
			}
			edits.Marks = append(edits.Marks, mark)
		}
	}

	// What has to be hidden is found on both sides of the screenshot, in case it moves.
	before, err := d.toHide(ctx, main, stored)
	if err != nil {
		return protocol.Picture{}, err
	}
	screenshot, err := t.Screenshot(ctx)
	if err != nil {
		return protocol.Picture{}, err
	}
	after, err := d.toHide(ctx, main, stored)
	if err != nil {
		return protocol.Picture{}, err
	}
	var viewport geometry.Rect
	if err := main.Call(ctx, &viewport, "viewport"); err != nil {
		return protocol.Picture{}, err
	}
	edits.Width, edits.Hide = viewport.Right, slices.Concat(before, after)
	edited, err := picture.Edit(screenshot, edits)
	edited.Part = part
	return edited, err
}

func (d *Door) boundsOf(ctx context.Context, t *tab.Tab, ref protocol.Ref) (geometry.Rect, error) {
	target, err := d.index.Resolve(ctx, t, protocol.Target{Ref: ref})
	if err != nil {
		return geometry.Rect{}, err
	}
	return aim.Bounds(ctx, target.Node)
}

// cropOf returns where to cut the picture and, for a cut without a margin, which part of the control that is.
func (d *Door) cropOf(ctx context.Context, t *tab.Tab, shot protocol.Shot) (geometry.Rect, *protocol.Part, error) {
	target, err := d.index.Resolve(ctx, t, protocol.Target{Ref: shot.Crop})
	if err != nil {
		return geometry.Rect{}, nil, err
	}
	// Scrolling is a write, so a tab of the person's is pictured where it stands.
	if _, err := d.scope.Writable(ctx, t.ID); err == nil {
		if shot.Margin == 0 {
			_ = aim.ShowWhole(ctx, target.Node) // measuring it says what is wrong
		}
		_, _ = aim.Find(ctx, aim.Request{Node: target.Node, Anywhere: true}) // a cover may be pictured too
	}
	box, err := aim.Bounds(ctx, target.Node)
	if err == nil && box.Empty() {
		err = protocol.ReasonNotVisible.Errorf("%s is not in view", shot.Crop)
	}
	if m := float64(shot.Margin); m != 0 || err != nil {
		return geometry.Rect{Left: box.Left - m, Top: box.Top - m/2, Right: box.Right + m, Bottom: box.Bottom + m/2}, nil, err
	}
	part, err := aim.Part(ctx, target.Node, box)
	return box, part, err
}

// toHide returns where passwords and secrets show in the top viewport.
func (d *Door) toHide(ctx context.Context, main *tab.Document, stored secrets) (boxes []geometry.Rect, err error) {
	inscriptions, err := index.Inscriptions(ctx, main)
	if err != nil {
		return nil, err
	}
	d.learnPrivate(main.Tab)
	mask := d.masker(stored).Text
	for _, inscription := range inscriptions {
		if !inscription.Concealed && mask(inscription.Text) == inscription.Text {
			continue
		}
		chain, err := aim.Chain(ctx, inscription.Document)
		if err != nil {
			return nil, err
		}
		if shown := chain.Visible(inscription.Box); shown.Area() > 0 {
			boxes = append(boxes, shown.Bounds())
		}
	}
	return boxes, nil
}
