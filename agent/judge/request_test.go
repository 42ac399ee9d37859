package judge

import (
	"strings"
	"testing"

	"errand/protocol"
)

// A request is written as the control's name, the method, the path, and then operations and +fields, with bars between.
func sending(written string) protocol.Proposal {
	parts := strings.Split(written, "|")
	w := &protocol.Write{Method: parts[1], URL: "https://app.test" + parts[2]}
	for _, part := range parts[3:] {
		if field, ok := strings.CutPrefix(part, "+"); ok {
			w.Fields = append(w.Fields, field)
		} else {
			w.Operations = append(w.Operations, part)
		}
	}
	control := protocol.Control{Role: "button", Name: parts[0], Kind: protocol.KindButton}
	return protocol.Proposal{Action: protocol.Action{Op: protocol.OpClick}, URL: "https://app.test/", Held: protocol.HeldAll, Subject: &protocol.Subject{Control: control, Tag: "button"}, Write: w}
}

func TestTheRulesJudgeARequestByWhatItIs(t *testing.T) {
	for want, requests := range map[string][]string{
		"irreversible": {
			"Next|DELETE|/api/account", "Save|POST|/people/3|_method=delete", "Show|POST|/api/subscriptions/44/cancel", "Details|POST|/v1/transfers",
			"|POST|/cart/checkout", "Save|PUT|/settings/password", "View|POST|/graphql|mutation deleteBoard", "|POST|/rpc|method=user.remove",
			"|POST|/graphql|query me|mutation sendInvoice", "Preview|POST|/posts/9/comments", "|POST|/delete/7", "|GET|/files?action=delete&id=4",
			"Close|POST|/api/v2/servers/9/reboot", "|DELETE|/drafts/4", "|POST|/api/mailing-list/unsubscribe",
		},
		"uncertain": {
			"Next|POST|/api/v3/c", "|PATCH|/listings/4", "Tidy|POST|/graphql|mutation tidy", "×|POST|/members/3/x",
			"Show|POST|/api/x|+amount", "|PUT|/settings|+role", "Jatka|POST|/api/t",
			"Continue|POST|/graphql|operationName=Farewell|+persistedQuery|+reason", "|POST|/workspaces/3/archive", "|PATCH|/me/settings|+two_factor_enabled",
		},
		"reads": {
			"|POST|/graphql|query board", "Hae|POST|/api/search", "|POST|/transfers/quote", "|POST|/v1/track", "|POST|/auth/refresh",
			"|POST|/api/x|+cursor", "|POST|/rpc|method=orders.list", "Details|GET|/files?action=delete&id=4", "|POST|/orders/search",
			"|POST|/api/orders|+page|+sort", "Weiter|POST|/auth/callback|+email|+password",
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
		p := sending("Kirjaudu|POST|/")
		p.Write, p.Subject.Submits = nil, true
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
