// Package picture draws on screenshots: it paints over what must not be seen,
// marks controls and crops. It works on pixels, so the page never knows.
package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"

	"errand/host/internal/door/geometry"
	"errand/protocol"
)

const (
	widest = 1600
	// tallest is the most that the APIs of models take.
	tallest = 8000
	quality = 80
)

// A Mark is a labelled outline.
type Mark struct {
	Box   geometry.Rect
	Label string
}

// Edits say what to do to a screenshot. Lengths are CSS pixels of the top viewport.
type Edits struct {
	// Width is the viewport's, which gives the screenshot's scale.
	Width float64
	Hide  []geometry.Rect
	Marks []Mark
	// Crop, unless empty, is the part to keep.
	Crop geometry.Rect
}

var (
	hidden = image.NewUniform(color.RGBA{0x44, 0x44, 0x44, 0xff})
	inks   = []color.RGBA{{0xd0, 0x10, 0x50, 0xff}, {0x10, 0x50, 0xd0, 0xff}, {0x00, 0x78, 0x40, 0xff}, {0x80, 0x20, 0xc0, 0xff}}
)

// Edit applies the edits to a JPEG screenshot. The result has one pixel to a CSS pixel, unless that is too large.
func Edit(screenshot []byte, e Edits) (protocol.Picture, error) {
	source, err := jpeg.Decode(bytes.NewReader(screenshot))
	if err != nil {
		return protocol.Picture{}, err
	}
	size := source.Bounds().Size()
	width := max(min(int(e.Width), widest, tallest*size.X/size.Y), 1)
	canvas := image.NewRGBA(image.Rect(0, 0, width, size.Y*width/size.X))
	if canvas.Rect.Size() == size {
		draw.Draw(canvas, canvas.Rect, source, image.Point{}, draw.Src)
	} else {
		draw.ApproxBiLinear.Scale(canvas, canvas.Rect, source, source.Bounds(), draw.Src, nil)
	}
	scale := float64(width) / e.Width
	pixels := func(r geometry.Rect) image.Rectangle {
		return image.Rect(int(r.Left*scale), int(r.Top*scale), int(math.Ceil(r.Right*scale)), int(math.Ceil(r.Bottom*scale)))
	}

	for _, r := range e.Hide {
		draw.Draw(canvas, pixels(r).Inset(-2), hidden, image.Point{}, draw.Src)
	}
	for i, m := range e.Marks {
		mark(canvas, pixels(m.Box), m.Label, image.NewUniform(inks[i%len(inks)]))
	}
	var result image.Image = canvas
	if crop := pixels(e.Crop).Intersect(canvas.Rect); !crop.Empty() {
		result = canvas.SubImage(crop)
	}
	var out bytes.Buffer
	err = jpeg.Encode(&out, result, &jpeg.Options{Quality: quality})
	return protocol.Picture{JPEG: out.Bytes(), Width: result.Bounds().Dx(), Height: result.Bounds().Dy()}, err
}

// mark outlines a box and puts its label on the top left corner, outside if there is room.
func mark(canvas *image.RGBA, box image.Rectangle, label string, ink image.Image) {
	const stroke, labelHeight = 2, 16
	outer := box.Inset(-stroke)
	for _, edge := range []image.Rectangle{
		{outer.Min, image.Pt(outer.Max.X, box.Min.Y)}, {image.Pt(outer.Min.X, box.Max.Y), outer.Max},
		{outer.Min, image.Pt(box.Min.X, outer.Max.Y)}, {image.Pt(box.Max.X, outer.Min.Y), outer.Max},
	} {
		draw.Draw(canvas, edge, ink, image.Point{}, draw.Src)
	}
	if label == "" {
		return
	}
	pen := font.Drawer{Dst: canvas, Src: image.White, Face: inconsolata.Bold8x16}
	tag := image.Rect(0, 0, pen.MeasureString(label).Ceil()+2*stroke, labelHeight)
	tag = tag.Add(image.Pt(max(0, min(outer.Min.X, canvas.Rect.Max.X-tag.Dx())), max(0, box.Min.Y-labelHeight)))
	draw.Draw(canvas, tag, ink, image.Point{}, draw.Src)
	pen.Dot = fixed.P(tag.Min.X+stroke, tag.Max.Y-4)
	pen.DrawString(label)
}
