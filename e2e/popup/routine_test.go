package popup

import (
	"testing"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

func TestARoutineRunsWithOtherValues(t *testing.T) {
	e, s := rig.Shared(t), rig.NewSite(t)
	var run protocol.Run
	if e.JSON(&run, "run", `fill Order number with "1873", click Track and confirm the page says on its way`, "--start", parcels(s)) != 0 {
		t.Fatalf("%s: %s", run.Status, run.Reason)
	}
	e.Must("routine", "save", run.ID, "track")
	defer e.Must("routine", "delete", "track")

	p := open(t, e)
	p.home()
	p.sees(".routine", "track")
	p.Click(".routine summary")
	p.require(`document.querySelector('.routine input').value === '1873'`)
	p.inspect("routine")
	p.Eval(`document.querySelector('.routine input').value = ''`, nil)
	p.Type(".routine input", "42")
	p.press("Run routine")
	p.sees(".result", "Done", "on its way")
	p.sees("footer", "routine")
	s.Expect("1873", "42")
}

// parcels serves a form that logs the order number that it is sent with.
func parcels(s *rig.Site) string {
	return s.Page("/track", `<h1>Parcels</h1>
		<form onsubmit="log($('input').value); $('p').textContent = 'It is on its way'; return false">
		<label>Order number <input required></label><button>Track</button></form><p></p>`)
}
