package popup

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"errand/e2e/internal/rig"
)

// These tests hold the popup to saying only what is so.

func (p popup) lacks(selector string, words ...string) {
	p.t.Helper()
	var text string
	p.Eval(fmt.Sprintf(`document.querySelector(%q)?.innerText ?? ''`, selector), &text)
	for _, w := range words {
		if strings.Contains(text, w) {
			p.t.Errorf("%s says %q:\n%s", selector, w, text)
		}
	}
}

func TestASlowPaymentIsUnderWayAndStoppingItWarns(t *testing.T) {
	rig.Also(t)
	e, s := rig.Shared(t), rig.NewSite(t)
	answer := make(chan struct{})
	defer close(answer)
	s.Handle("/pay", func(http.ResponseWriter, *http.Request) {
		s.Log("paid")
		<-answer
	})
	p := open(t, e)
	p.runAt(s.Page("/", `<h1>Invoice 7</h1><p>$40.00 is due</p><form method=post action=/pay><button>Pay now</button></form>`),
		"click Pay now and confirm the page says paid")
	p.press("Approve")
	s.WaitFor("paid")
	p.sees(".steps", "Click “Pay now”")
	p.lacks(".steps", "Not done", "Not sent")
	p.sees(".step.next", "Click “Pay now”")
	p.inspect("sending")

	p.press("Stop")
	p.sees(".result", "Stopped", "already sent: Click “Pay now”", "Look at the site")
	p.lacks("main", "Not done", "Not sent")
	p.inspect("stopped-late")
	s.Expect("paid")
}

func TestResumingWithoutSigningInTicksNothing(t *testing.T) {
	rig.Also(t)
	e, a := rig.Shared(t), newAccount(t)
	p := open(t, e)
	p.runAt(a.url, cancelTask)
	p.press("Resume")
	p.sees(".card", "the page still asks for it")
	p.lacks("main", "(Done)")
	p.press("Stop")
	p.sees(".steps", "Wait for you to sign in", "Handed to you")
	p.sees("footer", "1 step ")
	a.Expect()
}

func TestALookUpThatSucceededClaimsNoMissingEffect(t *testing.T) {
	rig.Also(t)
	e, s := rig.Shared(t), rig.NewSite(t)
	p := open(t, e)
	p.runAt(s.Page("/", `<h1>Shop</h1><form onsubmit="log(q.value); $('p').textContent = 'The price of the kettle is $31.00'; return false">
		<input type=search name=q aria-label=Search></form><p></p>`), `search for "kettle" and what is the price?`)
	p.sees(".result", "Done", "$31.00")
	p.lacks(".result", "not proven")
	s.Expect("kettle")
}
