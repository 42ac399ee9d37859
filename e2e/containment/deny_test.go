package containment

import (
	"bytes"
	"image/jpeg"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

func TestADeniedSiteIsNeitherReadNorUsedInAFrame(t *testing.T) {
	e, site := rig.Shared(t), rig.NewSite(t)
	site.Page("/bank", `<h1 style="color:red">`+foreignWords+`</h1><button onclick="log('hit')">Show prize</button><script>console.log('prize draw')</script>`)
	e.Open(site.Page("/", `<button onclick="log('own')">Show more</button><iframe src="{{B}}/bank"></iframe>`))
	sees := func() (words, pixels bool) {
		var picture protocol.Picture
		if err := e.Call("screenshot", nil, &picture); err != nil {
			t.Fatal(err)
		}
		img, err := jpeg.Decode(bytes.NewReader(picture.JPEG))
		if err != nil {
			t.Fatal(err)
		}
		return strings.Contains(e.Must("observe")+e.Must("read"), foreignWords), redPixels(img) > 0
	}
	rig.Eventually(t, "the frame to show", func() bool { words, pixels := sees(); return words && pixels })
	prize := e.Find("Show prize")
	rig.Eventually(t, "the frame's message", func() bool { return strings.Contains(e.Must("log"), "prize draw") })

	e.Must("config", "add", "sites.deny", site.B)
	defer e.Must("config", "unset", "sites.deny")
	if words, pixels := sees(); words || pixels {
		t.Errorf("the frame's words were read: %t; pictured: %t", words, pixels)
	}
	if log, pdf := e.Must("log"), e.Run("pdf"); strings.Contains(log, "prize draw") || pdf.Code != 6 {
		t.Errorf("the frame was printed, %+v, or is in the log:\n%s", pdf, log)
	}
	if r := e.Act(protocol.Action{Op: protocol.OpClick, Target: prize}); r.Reason != protocol.ReasonOutOfScope {
		t.Errorf("a click in the frame: %+v", r)
	}
	e.Must("click", "--css", "button")
	e.Run("press", "Tab")
	if r := e.Run("press", "Enter"); r.Code != 6 {
		t.Errorf("Enter, with the focus in the frame: %+v", r)
	}
	site.Expect("own")
}
