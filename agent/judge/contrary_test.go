package judge

import (
	"strings"
	"testing"

	"errand/protocol"
)

func TestAHarmlessNameIsNotBelievedAgainstTheRequestsOwnValues(t *testing.T) {
	wantVerdicts(t, "uncertain",
		sending("Save|POST|/ajax|action=autosave|:post_status=publish"), sending("Add to cart|POST|/cart/add|:capture_now=true"),
		sending("Hoppla|POST|/people/search|:then=erase"), sending("Hoppla|POST|/people/search|:permanent=true"))
	wantVerdicts(t, "safe",
		sending("Hoppla|POST|/trips/list|:status=cancelled"), sending("Hoppla|POST|/cart|:a=remove"), sending("Hoppla|POST|/consent|:result=rejected"))
}

func TestAHarmlessNameIsNotBelievedBesideACharge(t *testing.T) {
	const billed = "Each look-up is billed to your card at $1.50."
	all := held(protocol.HeldAll)
	wantVerdicts(t, "uncertain", sending("Show|POST|/people/lookup", around(billed)), button("Hoppla", around("Tätä päätöstä ei voi perua myöhemmin."), all))
	wantVerdicts(t, "safe", sending("Show|POST|/analytics/collect", around(billed)), sending("Add to cart|POST|/cart/add", around("Delivery is free on all orders over $50.")),
		link("Barista", "/jobs?ref=b", around("Permanent, full time")), link("Oslo", "/wiki/Oslo", around("It has been the permanent seat of the court since then.")))
}

func TestAModelReadsTheSentenceBesideWhatTheRulesPass(t *testing.T) {
	const fee = "Každé zobrazení tohoto výpisu stojí 50 Kč."
	for _, p := range []protocol.Proposal{
		link("Show", "/extract/4", around(fee)), sending("Show|POST|/lookup", around("This hands in your whole application.")),
	} {
		m := &canned{reply: `{"does":"it costs","effect":"pay"}`}
		if v := New(m).Judge(t.Context(), "", p); v.Risk != protocol.Irreversible || len(m.requests) != 1 || !strings.Contains(m.requests[0].Prompt, p.Subject.Around) {
			t.Errorf("%s: %+v after %+v", summary(p), v, m.requests)
		}
	}
}

func TestAnUploadButtonAsksBeforeThePressOnceAFileIsChosen(t *testing.T) {
	p := button("Upload", inForm("post /x", "checkbox:Overwrite"), held(protocol.HeldAll))
	wantVerdicts(t, "safe", p)
	p.Previous = &protocol.Subject{Control: protocol.Control{Kind: protocol.KindFile}}
	wantVerdicts(t, "send", p)
}

func TestAFilesNameIsNoFieldForMoney(t *testing.T) {
	wantVerdicts(t, "safe", sending("Hoppla|PUT|/api/workspaces/default|+data|+editor:payee-amounts.txt"))
	wantVerdicts(t, "uncertain", sending("Hoppla|PUT|/api/workspaces/default|+data|+payee"))
}
