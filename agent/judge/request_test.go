package judge

import (
	"strings"
	"testing"

	"errand/protocol"
)

// A request is written as the control's name, the method, the path, and then operations, +fields and :constants, with bars between.
func sending(written string, details ...detail) protocol.Proposal {
	parts := strings.Split(written, "|")
	w := &protocol.Write{Method: parts[1], URL: "https://app.test" + parts[2]}
	for _, part := range parts[3:] {
		if field, ok := strings.CutPrefix(part, "+"); ok {
			w.Fields = append(w.Fields, field)
		} else if constant, ok := strings.CutPrefix(part, ":"); ok {
			w.Constants = append(w.Constants, constant)
		} else {
			w.Operations = append(w.Operations, part)
		}
	}
	control := protocol.Control{Role: "button", Name: parts[0], Kind: protocol.KindButton}
	p := protocol.Proposal{Action: protocol.Action{Op: protocol.OpClick}, URL: "https://app.test/", Held: protocol.HeldAll, Subject: &protocol.Subject{Control: control, Tag: "button"}, Write: w}
	for _, d := range details {
		d(&p)
	}
	return p
}

func TestTheRulesJudgeARequestByWhatItIs(t *testing.T) {
	for want, requests := range map[string][]string{
		"irreversible": {
			"Next|DELETE|/api/account", "Save|POST|/people/3|_method=delete", "Show|POST|/api/subscriptions/44/cancel", "Details|POST|/v1/transfers",
			"|POST|/cart/checkout", "Save|PUT|/settings/password", "View|POST|/graphql|mutation deleteBoard", "|POST|/rpc|method=user.remove",
			"|POST|/graphql|query me|mutation sendInvoice", "Preview|POST|/posts/9/comments", "|POST|/delete/7", "|GET|/files?action=delete&id=4",
			"Close|POST|/api/v2/servers/9/reboot", "|DELETE|/drafts/4", "|POST|/api/mailing-list/unsubscribe",
			"|POST|/rpc|method=user.remove|method=user.get", "|POST|/api/validateAndPay", "|POST|/trpc/basket.finalize", "Lanjutkan|GET|/db/delete_database?name=shop",
		},
		"uncertain": {
			"Next|POST|/api/v3/c", "|PATCH|/listings/4", "Tidy|POST|/graphql|mutation tidy", "×|POST|/members/3/x",
			"Show|POST|/api/x|+amount", "|PUT|/settings|+role", "Jatka|POST|/api/t",
			"Continue|POST|/graphql|operationName=Farewell|+persistedQuery|+reason", "|POST|/workspaces/3/archive", "|PATCH|/me/settings|+two_factor_enabled",
			"|POST|/graphql|mutation setStage", "|POST|/rpc|method=tidy|method=list", "−|PUT|/api/policies/4", "|POST|/cart/createThing",
		},
		"reads": {
			"|POST|/graphql|query board", "Hae|POST|/api/search", "|POST|/transfers/quote", "|POST|/v1/track", "|POST|/auth/refresh",
			"|POST|/api/x|+cursor", "|POST|/rpc|method=orders.list", "Details|GET|/files?action=delete&id=4", "|POST|/orders/search",
			"|POST|/api/orders|+page|+sort", "Weiter|POST|/auth/callback|+email|+password",
			"|PROPFIND|/dav/files", "|POST|/trpc/public.slots.getSchedule", "|POST|/requests/validate|type=annual|+to", "|POST|/soap/AutoCompleteRequest",
		},
		"alters": {
			"Save|PUT|/api/profile", "|PUT|/drafts/4", "×|DELETE|/cart/items/3", "|POST|/messages/4/read", "|PATCH|/me/preferences",
			"Add tag|POST|/api/tags", "|POST|/graphql|mutation addToCart", "Show details|POST|/api/1",
		},
	} {
		for _, written := range requests {
			v := New(nil).Judge(t.Context(), "", sending(written))
			got := string(v.Risk)
			if v.Risk == protocol.Safe {
				got = map[bool]string{false: "reads", true: "alters"}[v.Alters]
			}
			if got != want {
				t.Errorf("%s is %s (%s), want %s", written, got, v.Reason, want)
			}
		}
	}
}

func TestWhatAPageSendsAnywayPassesUnlessItIsPlainlyDestructive(t *testing.T) {
	for written, want := range map[string]protocol.Risk{"Next|POST|/api/x": protocol.Safe, "Next|POST|/api/orders": protocol.Irreversible} {
		p := sending(written)
		if p.Write.Usual = true; New(nil).Judge(t.Context(), "", p).Risk != want {
			t.Errorf("%s is not %s", written, want)
		}
	}
}

func TestASignInIsKnownByItsMarkupInAnyLanguage(t *testing.T) {
	for token, want := range map[string]protocol.Risk{"current-password": protocol.Safe, "": protocol.Uncertain, "new-password": protocol.Irreversible} {
		p := sending("Innskráning|POST|/")
		p.Subject.Submits = true
		p.Form = &protocol.Form{Method: "post", Fields: []protocol.Field{{Type: "email"}, {Type: "password", Autocomplete: token}}}
		if v := New(nil).Judge(t.Context(), "", p); v.Risk != want {
			t.Errorf("with %q it is %+v", token, v)
		}
	}
}

func TestAnUnclearControlIsPressedOnlyIfAllThatItSendsIsHeld(t *testing.T) {
	for held, want := range map[protocol.Held]protocol.Risk{protocol.HeldAll: protocol.Safe, protocol.HeldSome: protocol.Uncertain, "": protocol.Uncertain} {
		nameless, plain := sending("|POST|/"), sending("Delete account|POST|/")
		nameless.Write, nameless.Held, plain.Write, plain.Held = nil, held, nil, held
		j := New(nil)
		if j.Judge(t.Context(), "", nameless).Risk != want || j.Judge(t.Context(), "", plain).Risk != protocol.Irreversible {
			t.Errorf("with %q held", held)
		}
	}
}

func TestCheckingOutIsNotChecking(t *testing.T) {
	for _, path := range []string{"/api/checkOut", "/api/check-in", "/api/findAndReplace"} {
		if v := New(nil).Judge(t.Context(), "", sending("|POST|"+path)); v.Risk == protocol.Safe {
			t.Errorf("%s is safe: %s", path, v.Reason)
		}
	}
}

func TestALinkWhoseAddressMayBeAnOrderIsNotJustFollowed(t *testing.T) {
	for written, want := range map[string]string{
		"|/t.asp?i=sil&id=731": "uncertain", "Stornovat|/u.php?akce=x&obj=2026&h=7fa1": "uncertain", "Odpada|/t.php?id=551&st=9": "for a model",
		"|/list?page=2": "safe", "ann|/u.php?do=edit&id=4&h=7fa1": "safe", "Show|/t.php?id=551&st=9": "safe", "Zahrada|/c.php?id=4": "safe", "Zahrada|/v2/garden": "safe",
	} {
		name, address, _ := strings.Cut(written, "|")
		p := sending(name + "|GET|/")
		p.Write, p.Subject.Role, p.Subject.Tag, p.Subject.Href = nil, "link", "a", "https://app.test"+address
		r := builtIn.Rule(p)
		got := string(r.Risk)
		if r.Risk == protocol.Safe && !r.Final {
			got = "for a model"
		}
		if got != want {
			t.Errorf("%s is %s (%s), want %s", written, got, r.Reason, want)
		}
	}
}

func TestAControlThatSavesIsNotBelievedBesideSomeoneElse(t *testing.T) {
	for around, want := range map[string]protocol.Risk{"Title": protocol.Safe, "Guests: ann@x.test": protocol.Uncertain, "This cannot be undone.": protocol.Irreversible} {
		p := sending("Save|PUT|/api/x")
		if p.Subject.Around = around; New(nil).Judge(t.Context(), "", p).Risk != want {
			t.Errorf("beside %q it is not %s", around, want)
		}
	}
}

func TestASignInFormMayPostToAnyAddressThatNamesNoEffect(t *testing.T) {
	for path, want := range map[string]protocol.Risk{"/session": protocol.Safe, "/account/delete": protocol.Irreversible} {
		p := sending("Sign in|POST|" + path + "|+user|+pw")
		p.Subject.Submits, p.Form = true, &protocol.Form{Method: "post", Fields: []protocol.Field{{Type: "text"}, {Type: "password"}}}
		if v := New(nil).Judge(t.Context(), "", p); v.Risk != want {
			t.Errorf("to %s it is %+v", path, v)
		}
	}
}
