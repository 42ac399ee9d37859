package parse

import (
	"errors"
	"math"
	"unicode"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/responses"

	"errand/host/internal/door/document"
	"errand/protocol"
)

const (
	maxPages = 2000
	// stampLength is the most characters that a scanner's own stamp puts on a scan.
	stampLength = 200
)

// pdf reads all pages or, if only is not zero, that one and its picture.
func (o *output) pdf(data []byte, only int) error {
	lib, err := startPDFium()
	if err != nil {
		return err
	}
	opened, err := lib.OpenDocument(&requests.OpenDocument{File: &data})
	if errors.Is(err, pdferrors.ErrPassword) || errors.Is(err, pdferrors.ErrSecurity) {
		return document.Refusef("it is encrypted; open it with its password, and save a copy without one")
	} else if err != nil {
		return document.Refusef("it is damaged or cut short")
	}
	count, err := lib.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: opened.Document})
	if err != nil || count.PageCount == 0 {
		return document.Refusef("it is damaged: it has no pages")
	} else if count.PageCount > maxPages {
		return document.Refusef("it has %d pages, and the limit is %d", count.PageCount, maxPages)
	}
	for number := 1; number <= count.PageCount && !o.full(); number++ {
		if only != 0 && number != only {
			continue
		}
		if err := o.page(page{lib: lib, document: opened.Document, number: number}, only != 0); err != nil {
			return document.Refusef("its page %d is damaged, or takes more than the limit of %d MiB of memory", number, maxMemory/2>>20)
		}
	}
	return checkPage(only, count.PageCount)
}

func (o *output) page(p page, pictured bool) error {
	if err := p.open(); err != nil {
		return err
	}
	defer p.close()
	glyphs, err := p.glyphs()
	if err != nil {
		return err
	}
	at := protocol.Place{Page: p.number, Scan: len(glyphs) <= stampLength && p.isPicture(len(glyphs) == 0)}
	if at.Scan {
		o.lines.Add(at, scanLine)
	}
	for _, line := range layOut(glyphs) {
		o.lines.Add(at, line)
	}
	if !pictured {
		return nil
	}
	drawn, err := p.lib.RenderPageInPixels(&requests.RenderPageInPixels{Page: p.ref, Width: longestSide, Height: longestSide})
	if err != nil {
		return err
	}
	defer drawn.Cleanup()
	return o.picture(drawn.Result.RenderedImage)
}

// A page is one page of an open PDF.
type page struct {
	lib      pdfium.Pdfium
	document references.FPDF_DOCUMENT
	number   int

	ref    requests.Page
	bounds box
}

// open loads the page. What is filled into its form becomes a part of its text, which shows only once it is loaded again.
func (p *page) open() error {
	if err := p.load(); err != nil {
		return err
	}
	flattened, err := p.lib.FPDFPage_Flatten(&requests.FPDFPage_Flatten{Page: p.ref, Usage: requests.FPDFPage_FlattenUsageNormalDisplay})
	if err == nil && flattened.Result == responses.FPDFPage_FlattenResultSuccess {
		p.close()
		return p.load()
	}
	return nil
}

func (p *page) load() error {
	loaded, err := p.lib.FPDF_LoadPage(&requests.FPDF_LoadPage{Document: p.document, Index: p.number - 1})
	if err != nil {
		return err
	}
	p.ref = requests.Page{ByReference: &loaded.Page}
	bounds, err := p.lib.FPDF_GetPageBoundingBox(&requests.FPDF_GetPageBoundingBox{Page: p.ref})
	if err == nil {
		p.bounds = box{float64(bounds.Rect.Left), float64(bounds.Rect.Bottom), float64(bounds.Rect.Right), float64(bounds.Rect.Top)}
	}
	return err
}

func (p *page) close() {
	_, _ = p.lib.FPDF_ClosePage(&requests.FPDF_ClosePage{Page: *p.ref.ByReference}) // it only frees memory
}

// glyphs returns the page's characters in the order of the file, but for those off the page or too small to see.
func (p *page) glyphs() (glyphs []glyph, _ error) {
	loaded, err := p.lib.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: p.ref})
	if err != nil {
		return nil, err
	}
	text := loaded.TextPage
	defer p.lib.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: text}) //nolint:errcheck // it only frees memory
	count, err := p.lib.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: text})
	if err != nil {
		return nil, err
	}
	spaced, degrees := true, 0
	for i := range count.Count {
		char, err := p.lib.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: text, Index: i})
		if err != nil {
			return nil, err
		}
		if r := rune(char.Unicode); unicode.IsSpace(r) || r == 0 {
			spaced = true
			continue
		}
		if spaced {
			angle, err := p.lib.FPDFText_GetCharAngle(&requests.FPDFText_GetCharAngle{TextPage: text, Index: i})
			if err != nil {
				return nil, err
			}
			degrees = int(math.Round(float64(angle.CharAngle) * 180 / math.Pi))
		}
		// The loose box is the font's height and the character's advance, whatever its ink.
		loose, err := p.lib.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: text, Index: i})
		if err != nil {
			return nil, err
		}
		at := box{float64(loose.Rect.Left), float64(loose.Rect.Bottom), float64(loose.Rect.Right), float64(loose.Rect.Top)}
		if g := newGlyph(rune(char.Unicode), at, degrees, spaced); at.meets(p.bounds) && g.height() >= 1 {
			glyphs, spaced = append(glyphs, g), false
		}
	}
	return glyphs, nil
}

// isPicture reports whether an image covers most of the page. On a page without text anything counts, since words may be drawn as outlines.
func (p *page) isPicture(textless bool) bool {
	count, err := p.lib.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: p.ref})
	if err != nil || textless {
		return err == nil && count.Count > 0
	}
	var covered float64
	for i := range count.Count {
		object, err := p.lib.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: p.ref, Index: i})
		if err != nil {
			continue
		}
		kind, errKind := p.lib.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object.PageObject})
		b, errBounds := p.lib.FPDFPageObj_GetBounds(&requests.FPDFPageObj_GetBounds{PageObject: object.PageObject})
		if errKind == nil && errBounds == nil && kind.Type == enums.FPDF_PAGEOBJ_IMAGE {
			covered += float64((b.Right - b.Left) * (b.Top - b.Bottom))
		}
	}
	return covered > p.bounds.width()*p.bounds.height()/2
}
