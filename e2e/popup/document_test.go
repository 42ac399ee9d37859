package popup

import (
	"io"
	"net/http"
	"testing"

	"errand/e2e/internal/rig"
)

func TestAQuoteFromAFileSaysWhereItStands(t *testing.T) {
	rig.Also(t)
	t.Run("also in the popup", func(t *testing.T) {
		e, site := sharedWithoutAlerts(t), rig.NewSite(t)
		site.Handle("/bill.txt", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Disposition", `inline; filename="May bill.txt"`)
			_, _ = io.WriteString(w, "Dear Ada\nAmount due: 73.20")
		})
		e.Page(site.Page("/", `<a href=/bill.txt>May bill</a>`))
		p := open(t, e)
		p.runHere(site.A, "download the May bill and find the amount due")
		p.sees(".result", "Amount due: 73.20", "Line 2 of May bill.txt")
		p.inspect("document")
	})
}
