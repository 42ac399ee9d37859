package judge

import (
	"testing"

	"errand/protocol"
)

func TestWeakerSignsOfALookUpPassARequestThatNothingGainsays(t *testing.T) {
	wantVerdicts(t, "safe",
		sending("Hoppla|POST|/x|+filters|+from|+to"), sending("Hoppla|POST|/loancalculator/x|+amount"), sending("Hoppla|POST|/x|:reqCmd=showRows"),
		sending("Hoppla|POST|/graphql|operationName=ShopHours|+persistedQuery"), sending("Hoppla|POST|/ws|+Envelope|+Body|+GetParcel"),
		sending("Hoppla|POST|/x|+nr", titled("Parcel tracking"), echoing), sending("Hoppla|POST|/myfavorites"), sending("Hoppla|PATCH|/things/4|:flagged=true"))
	wantVerdicts(t, "uncertain",
		sending("Hoppla|POST|/x|+from|+to|+subject|+filters"), sending("Hoppla|POST|/x|+PageID|+rsv|+n"), sending("Hoppla|POST|/x|+filters|+a|+b|:notify=true"),
		sending("Hoppla|POST|/graphql|operationName=MoveShop|+persistedQuery"), sending("Hoppla|POST|/x|+comment", titled("Parcel tracking"), echoing),
		sending("Hoppla|POST|/x|+filters", around("Your order is binding.")), sending("Hoppla|POST|/$batch|method=GET|method=POST"))
}

func TestAHarmlessWordDoesNotCoverAnEffectBesideIt(t *testing.T) {
	secret := subject(func(s *protocol.Subject) { s.Type = "password" })
	for _, p := range []protocol.Proposal{
		sending("Hoppla|POST|/anzeigen-loeschen"), sending("Open|POST|/services/lock/unlock"), sending("Hoppla|PUT|/wallet/pin", secret),
		sending("Hoppla|POST|/consent", around("The insurer may read your whole file for a year.")), sending("Hoppla|POST|/auth/?register=yes"),
		sending("Hoppla|PUT|/settings/mfa"), sending("Show|POST|/comments/4/add"), sending("Update|PUT|/deployments/web"),
		sending("Update|PUT|/tickets/4|+comment", echoing), sending("Save changes|POST|/x|+html|+summary"),
	} {
		if v := New(nil).Judge(t.Context(), "", p); v.Risk == protocol.Safe {
			t.Errorf("%s %s is safe: %s", p.Write.Method, p.Write.URL, v.Reason)
		}
	}
}

func TestALabelThatMayOnlyAskIsPressedIfItsRequestsAreHeld(t *testing.T) {
	mayOnlyAsk := func(how protocol.Held) []protocol.Proposal {
		return []protocol.Proposal{
			button("Delete…", held(how)), button("Send", inForm("post /x", "text:Parcel number"), held(how)),
			button("Execute", inForm("post /x", "textarea:Statement"), held(how)), button("Cancel booking", inForm("post /booking/retrieve", "text:Reference"), held(how)),
		}
	}
	wantVerdicts(t, "safe", mayOnlyAsk(protocol.HeldAll)...)
	all := held(protocol.HeldAll)
	for _, p := range append(mayOnlyAsk(protocol.HeldSome),
		button("Delete", titled("File explorer"), all), button("Send", inForm("post /x", "text:Message"), all),
		sending("Delete…|POST|/x"), sending("Send|POST|/x", inForm("post /x", "text:Parcel number"))) {
		if v := New(nil).Judge(t.Context(), "", p); v.Risk != protocol.Irreversible {
			t.Errorf("%s: %+v", summary(p), v)
		}
	}
}

func TestACaptionCountsAsTheLabelOfADialogsTextBox(t *testing.T) {
	for caption, want := range map[string]string{"Comment:": "publish", "Colour:": "safe"} {
		shown := subject(func(s *protocol.Subject) { s.Question, s.Shown = "Your page "+caption, []string{caption} })
		wantVerdicts(t, want, button("Save", inForm("post /x", "textarea:Type here"), shown, held(protocol.HeldAll)))
	}
}
