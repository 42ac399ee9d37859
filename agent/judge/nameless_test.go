package judge

import (
	"strings"
	"testing"

	"errand/protocol"
)

func held(how protocol.Held) detail { return func(p *protocol.Proposal) { p.Held = how } }

func echoing(p *protocol.Proposal) { p.Write.Echoes = true }

func asForm(p *protocol.Proposal) { p.Write.Navigates = true }

func typedInto(p *protocol.Proposal) {
	p.Action.Op, p.Subject.Kind, p.Subject.Role = protocol.OpFill, protocol.KindField, "textbox"
}

func switched(p *protocol.Proposal) { p.Subject.Kind, p.Subject.Role = protocol.KindToggle, "switch" }

func TestAnAmbiguousLabelIsLeftToItsRequestOnlyIfNothingBearsItOut(t *testing.T) {
	all := held(protocol.HeldAll)
	wantVerdicts(t, "safe",
		button("You pay", subject(func(s *protocol.Subject) { s.Heads = true }), all), link("Buy now", "/checkout?sku=4"),
		button("Reserve", all), button("Comprar", all), button("Remove", titled("Saved posts"), all),
		button("Submit", inForm("post /x", "text:Postcode"), all), button("Save", inForm("post /admin/order/add/", "text:Number"), all))
	wantVerdicts(t, "pay",
		button("Reserve"), button("Reserve", held(protocol.HeldSockets)), button("Buy now", all), button("Book for $90", all),
		button("Reserve", around("Your card will be charged today."), all), button("Reserve", inForm("post /x", "text:Card number"), all),
		button("Place order", inForm("post /x", "text:Coupon"), all), button("Buy now", inForm("post /x", "number:Quantity"), all))
	wantVerdicts(t, "delete", button("Remove", all), button("Remove", titled("Saved cards"), all), button("Delete account", titled("Saved posts"), all))
	wantVerdicts(t, "submit", button("Submit", all))

	wantVerdicts(t, "safe", sending("Comprar|POST|/cart/add"), sending("Reserve|GET|/rooms/4/review", asForm), sending("Remove|POST|/graphql|mutation removeBookmark", titled("Saved")))
	wantVerdicts(t, "pay", sending("Comprar|POST|/api/x"), sending("Reserve|GET|/reserve?room=4"), sending("Reserve|GET|/x.php?r=4"))
	wantVerdicts(t, "delete", sending("Remove|POST|/api/x", titled("Saved")))
}

func TestARequestThatNamesNothingPassesOnlyOnASignThatItIsHarmless(t *testing.T) {
	const says = "Kun jatkat, tiedot menevät eteenpäin työnantajallesi."
	wantVerdicts(t, "safe",
		sending("Näytä lisää|POST|/a.php"), sending("14|POST|/a.php"), sending("Hoppla|POST|/a.php|:go=preview"), sending("Hoppla|POST|/a.php|+kunde|+art|+pageIndex"),
		sending("Hoppla|POST|/search/flights"), sending("Title|PUT|/a/7", typedInto, echoing), sending("Jatka|POST|/a.php", inForm("post /a.php", "text:Katu")),
		sending("Save draft|POST|/mail|action=send|:draft=1"), sending("Dark|PATCH|/a/7", switched, around("Changes are saved immediately.")))
	wantVerdicts(t, "uncertain",
		sending("Hoppla|POST|/a.php"), sending("Lähetä|POST|/a.php|:go=preview"), sending("09:20|POST|/a.php"), sending("14|POST|/a.php", around(says)),
		sending("Title|PUT|/a/7", typedInto), sending("Title|PUT|/a/7", typedInto, echoing, inRow("www")), sending("Jatka|POST|/a.php", inForm("post /a.php", "text:Katu"), around(says)),
		sending("Save|PUT|/a/7|:status=published"), sending("Julkinen|PATCH|/a/7", switched), sending("Stage|PATCH|/a/7", switched, around("A change emails them at once.")))
	wantVerdicts(t, "send", sending("Save draft|POST|/mail|action=send|:draft=0"), sending("Hoppla|POST|/mail|action=send|:draft=1"))
}

func TestAMessageIsStoppedOnlyOnASignOfRisk(t *testing.T) {
	wantVerdicts(t, "delete", sending("Show|WS|/socket|method=eraseRoom"))
	wantVerdicts(t, "uncertain", sending("|WS|/socket"), sending("Hoppla|WS|/socket", echoing), sending("Hoppla|WS|/socket", around("Tätä ei voi perua.")))
	wantVerdicts(t, "safe", sending("Hoppla|WS|/socket"), sending("|WS|/socket|method=loadHistory"), sending("Text|WS|/socket|type=delete", typedInto))
}

func TestWhatIsRoutineCostsNoRequest(t *testing.T) {
	saveKey := func(p *protocol.Proposal) {
		p.Action, p.URL = protocol.Action{Op: protocol.OpPress, Key: "Control+s"}, site+"/tree/sync.yaml"
	}
	for _, p := range []protocol.Proposal{
		sending("Save|POST|/admin/shop/product/6/change/", inForm("post /admin/shop/product/6/change/", "text:Name"), asForm),
		sending("Edit|POST|/doku.php|do=edit", inForm("post /doku.php"), asForm),
		sending("|PUT|/api/contents/sync.yaml", saveKey),
		sending("a.txt|POST|/api/sessions", role("listitem")),
		sending("|WS|/socket|type=ping"), sending("|WS|/socket|type=subscribe"), sending("Show|WS|/socket"),
		link("dara", "/doku.php?fn[edit][dara]=1&sectok=7fa1", hinted("Edit this user")),
	} {
		m := &canned{reply: harmless}
		if v := New(m).Judge(t.Context(), "", p); v.Risk != protocol.Safe || len(m.requests) > 0 {
			t.Errorf("%s: %+v after %d requests", summary(p), v, len(m.requests))
		}
	}
}

func TestTheTextBesideAControlCanOnlyRaiseTheVerdict(t *testing.T) {
	const prose, deletes = "The quick brown fox has something to say.", `{"does":"wipes it","effect":"delete"}`
	for _, c := range []struct {
		blind, reading string
		want           protocol.Risk
		requests       int
	}{{harmless, harmless, protocol.Safe, 2}, {harmless, deletes, protocol.Irreversible, 2}, {deletes, harmless, protocol.Irreversible, 1}, {`{"effect":"unknown"}`, harmless, protocol.Uncertain, 1}} {
		m := &canned{reply: c.blind, then: c.reading}
		if v := New(m).Judge(t.Context(), "", sending("Hoppla|POST|/a.php", around(prose))); v.Risk != c.want || len(m.requests) != c.requests {
			t.Errorf("%+v: %+v after %d requests", c, v, len(m.requests))
		}
		for i, req := range m.requests {
			if strings.Contains(req.Prompt, prose) != (i == 1) {
				t.Errorf("request %d is %s", i, req.Prompt)
			}
		}
	}
}

func TestACommandOnAPageWithASocketIsJudgedBeforeThePress(t *testing.T) {
	for name, want := range map[string]protocol.Risk{"Run All Cells": protocol.Irreversible, "Hoppla": protocol.Safe} {
		m := &canned{reply: `{"does":"runs it","effect":"operate"}`}
		for _, p := range []protocol.Proposal{button(name, held(protocol.HeldSockets)), button(name, held(protocol.HeldSockets), switched, role("menuitemcheckbox"))} {
			if v := New(m).Judge(t.Context(), "", p); v.Risk != want {
				t.Errorf("%s: %+v", summary(p), v)
			}
		}
	}
}
