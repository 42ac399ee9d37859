package parse

import (
	"bytes"
	"image"
	"image/jpeg"
	_ "image/png" // for image.Decode

	"golang.org/x/image/draw"

	"errand/host/internal/door/document"
	"errand/protocol"
)

const (
	// scanLine stands in the text for a page that is a picture, as a page's images do.
	scanLine = "[image: a scanned page]"
	// longestSide is the size of a page's picture in pixels, at which a model reads small print.
	longestSide = 1600
	maxPixels   = 100_000_000
)

// image reads a photo or a scan as a document of one page.
func (o *output) image(data []byte, page int) error {
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return document.Refusef("it is damaged: %v", err)
	}
	if size.Width*size.Height > maxPixels {
		return document.Refusef("it has more than the limit of %d million pixels", maxPixels/1_000_000)
	}
	o.lines.Add(protocol.Place{Page: 1, Scan: true}, scanLine)
	if err := checkPage(page, 1); err != nil || page == 0 {
		return err
	}
	whole, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return document.Refusef("it is damaged: %v", err)
	}
	return o.picture(whole)
}

// picture puts an image into the reply, on white, and no larger than longestSide.
func (o *output) picture(whole image.Image) error {
	size := whole.Bounds().Size()
	size = size.Mul(longestSide).Div(max(size.X, size.Y, longestSide))
	scaled := image.NewRGBA(image.Rect(0, 0, max(size.X, 1), max(size.Y, 1)))
	draw.Draw(scaled, scaled.Rect, image.White, image.Point{}, draw.Src)
	if scaled.Rect == whole.Bounds() {
		draw.Draw(scaled, scaled.Rect, whole, image.Point{}, draw.Over)
	} else {
		draw.BiLinear.Scale(scaled, scaled.Rect, whole, whole.Bounds(), draw.Over, nil)
	}
	var encoded bytes.Buffer
	err := jpeg.Encode(&encoded, scaled, &jpeg.Options{Quality: 85})
	o.Picture = protocol.Picture{JPEG: encoded.Bytes(), Width: scaled.Rect.Dx(), Height: scaled.Rect.Dy()}
	return err
}
