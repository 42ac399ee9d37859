package picture

import (
	"bytes"
	"image"
	"image/jpeg"

	"golang.org/x/image/draw"

	"errand/host/internal/door/geometry"
)

// A Sheet is a picture of a page that is put together from pictures of its viewport, with one pixel to a CSS pixel.
type Sheet struct{ canvas *image.RGBA }

// NewSheet returns a white sheet.
func NewSheet(size image.Point) Sheet {
	canvas := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(canvas, canvas.Rect, image.White, image.Point{}, draw.Src)
	return Sheet{canvas}
}

// Paste puts a JPEG picture in its place, but leaves the sheet as it is above a line.
func (s Sheet) Paste(strip []byte, place geometry.Rect, below float64) error {
	source, err := jpeg.Decode(bytes.NewReader(strip))
	if err != nil {
		return err
	}
	open := s.canvas.SubImage(image.Rect(0, int(below), s.canvas.Rect.Max.X, s.canvas.Rect.Max.Y)).(*image.RGBA)
	draw.ApproxBiLinear.Scale(open, image.Rect(int(place.Left), int(place.Top), int(place.Right), int(place.Bottom)), source, source.Bounds(), draw.Src, nil)
	return nil
}

// JPEG returns the sheet, as good as a screenshot.
func (s Sheet) JPEG() ([]byte, error) {
	var out bytes.Buffer
	err := jpeg.Encode(&out, s.canvas, &jpeg.Options{Quality: 95})
	return out.Bytes(), err
}
