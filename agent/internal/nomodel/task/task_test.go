package task

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

var wordings = map[string]string{
	"cancel the subscription and confirm the page says cancelled":                     "do cancel the subscription=; expect =cancelled",
	"Open Billing, cancel the plan. Then verify that it shows \"No plan\".":           "open Billing=; do cancel the plan=; expect =No plan",
	"fill Name with Ann Lee and Email with a@b.test, then press Enter":                "fill Name=Ann Lee; fill Email=a@b.test; press =Enter",
	`type "salt and pepper, then stir" into Notes and click Save`:                     "fill Notes=salt and pepper, then stir; click Save=",
	"enter 12 Main St, Lima in the Address field":                                     "fill the Address field=12 Main St, Lima",
	"set Quantity to 3; select Blue from Colour; check Gift wrap":                     "fill Quantity=3; select Colour=Blue; check Gift wrap=",
	"please turn newsletters off and press Save changes":                              "uncheck newsletters=; click Save changes=",
	"search the shop for red shoes and tell me the price":                             "search =red shoes; ask the price=",
	"click Terms and conditions":                                                      "click Terms and conditions=",
	"check that the order was placed":                                                 "expect =the order was placed",
	"check the page says Don't panic":                                                 "expect =Don't panic",
	"make sure Ann cannot sign in":                                                    "do make sure Ann cannot sign in=",
	"find and click Save":                                                             "click Save=",
	"confirm the order":                                                               "do confirm the order=",
	"update the profile":                                                              "do update the profile=",
	"enter my phone number":                                                           "fill my phone number=",
	"go to https://a.test/x?y=1\nclick Next":                                          "open https://a.test/x?y=1=; click Next=",
	"What is my balance?":                                                             "ask is my balance=",
	"On the Billing page, end my plan at a.test and check that the plan is cancelled": "place the Billing page=; do end my plan=; expect =cancelled",
	"fill To with a@b.test, Subject with Hi and Message with Bye":                     "fill To=a@b.test; fill Subject=Hi; fill Message=Bye",
	"kündige das Abo":                                                                 "do kündige das Abo=",
}

func TestParse(t *testing.T) {
	for text, want := range wordings {
		var got []string
		for _, c := range Parse(text).Clauses {
			got = append(got, fmt.Sprintf("%s %s=%s", c.Kind, c.Target, c.Value))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%q\n got %s\nwant %s", text, strings.Join(got, "; "), want)
		}
	}
}

func TestPrivate(t *testing.T) {
	for text, want := range map[string][]string{
		"fill Password with swordfish and Name with Ann": {"swordfish"},
		"sign in as ann with password hunter2":           {"hunter2"},
		"fill Password with the secret bank":             nil,
		"log in, my password is hunter2":                 {"hunter2"},
		"user: ann, password: swordfish":                 {"swordfish"},
		"pay with 4242 4242 4242 4242, CVC 737":          {"737", "4242 4242 4242 4242"},
		"confirm the password is changed":                nil,
		"open Password settings":                         nil,
	} {
		if got := Parse(text).Private(); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range wordings {
		f.Add(text)
	}
	for _, text := range []string{"", "and", "then then", `""`, "fill", "type into", "turn off", "press", "fill a with b and with c", ", ."} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed := Parse(text)
		if len(parsed.Clauses) > len(text) || slices.Contains(parsed.Private(), "") {
			t.Errorf("%q gives %+v", text, parsed)
		}
	})
}
