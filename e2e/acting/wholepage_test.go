package acting

import (
	"bytes"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

func TestAViewportKeepsItsSizeAndTakesInput(t *testing.T) {
	const page = `<button style="position:fixed;right:0;bottom:0" onclick="log(innerWidth + 'x' + innerHeight)">Corner</button>`
	s := show(t, page)
	s.do(click(css("button")))
	s.site.Expect(s.do(protocol.Action{Op: protocol.OpResize}).Value)
	own := s.site.Take()[0]

	s.refuses(protocol.Action{Op: protocol.OpResize, Width: 390}, protocol.ReasonInvalid)
	s.Must("resize", "390", "844")
	s.show(page).do(click(css("button")))
	s.Must("resize", "2400", "1500")
	s.do(click(css("button")))
	s.Must("resize")
	s.do(click(css("button")))
	s.site.Expect("390x844", "2400x1500", own)
}

func (s *stage) fullPicture() image.Image {
	s.t.Helper()
	var picture protocol.Picture
	if err := s.Call("screenshot", map[string]bool{"full": true}, &picture); err != nil {
		s.t.Fatal(err)
	}
	img, err := jpeg.Decode(bytes.NewReader(picture.JPEG))
	if err != nil {
		s.t.Fatal(err)
	}
	return img
}

func isRed(img image.Image, y int) bool {
	r, g, _, _ := img.At(100, y).RGBA()
	return r > 0xc000 && g < 0x4000
}

func TestAllOfAPageIsPicturedAndPrintedWithNothingThatIsHidden(t *testing.T) {
	rig.Also(t)
	s := show(t, `<body style=margin:0>`+space(2500)+`<input type=password style="`+box(0, 2000, 200, 40)+`background:red;border:0">
		<div style="height:100px;background:red"></div><style>@media screen { p { display: none } }</style><p></p>
		<button style="position:fixed;top:0;right:0" onclick="log(scrollY + ' ' + innerHeight); $('p').textContent = 'tangerine-43'">Go</button>`)
	if img := s.fullPicture(); img.Bounds().Dy() != 2600 || !isRed(img, 2550) || !isRed(img, 2020) || isRed(img, 2400) {
		t.Errorf("the picture, of %v, does not show the page's end", img.Bounds())
	}
	path := filepath.Join(t.TempDir(), "page.pdf")
	s.Must("pdf", path)
	pdf, _ := os.ReadFile(path)
	if pages := len(regexp.MustCompile(`/Type /Page\b`).FindAll(pdf, -1)); !bytes.HasPrefix(pdf, []byte("%PDF")) || pages != 3 {
		t.Errorf("the PDF has %d bytes and %d pages", len(pdf), pages)
	}

	s.storeSecret("printed-token", "tangerine-43")
	s.do(fill(css("input"), "hunter2"))
	requireAll(t, s.Run("pdf", path).Stderr, "holds a password")
	s.do(click(css("button")))
	if img := s.fullPicture(); !isRed(img, 2550) || isRed(img, 2020) {
		t.Errorf("the picture, of %v, lacks the page's end or shows the password's field", img.Bounds())
	}
	s.do(click(css("button")))
	if events := s.site.Events(); len(events) != 2 || events[0] != events[1] {
		t.Errorf("the picture moved or resized the page: %q", events)
	}
	s.do(fill(css("input"), ""))
	requireAll(t, s.Run("pdf", path).Stderr, "holds a stored secret")
}
