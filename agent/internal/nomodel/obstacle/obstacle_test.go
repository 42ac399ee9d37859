package obstacle

import (
	"strings"
	"testing"

	"errand/protocol"
)

// page has a button for each name, or a field for one that ends in "_", or a password field for one that ends in "*".
func page(text string, names ...string) protocol.Observation {
	o := protocol.Observation{Text: text}
	for _, name := range names {
		c := protocol.Control{Name: strings.TrimRight(name, "_*"), Kind: protocol.KindButton}
		if c.Name != name {
			c.Kind = protocol.KindField
		}
		if strings.HasSuffix(name, "*") {
			c.States = []protocol.State{protocol.StatePassword}
		}
		o.Controls = append(o.Controls, c)
	}
	return o
}

func TestWall(t *testing.T) {
	for _, c := range []struct {
		page protocol.Observation
		want protocol.Need
	}{
		{page("Welcome", "Email_", "Password*", "Log in"), protocol.NeedLogin},
		{page("Enter the 6-digit code", "Digit 1_", "Digit 2_", "Digit 3_", "Digit 4_", "Verify"), protocol.NeedCode},
		{page("Checking your browser before you go on"), protocol.NeedBotCheck},
		{page("Sign in and security", "Current password*", "New password*", "Save", "Sign out"), ""},
		{page("Two-factor authentication is off", "Name_", "Save"), ""},
		{page("Basket", "Discount code_", "Apply"), ""},
		{page("This form is protected by a captcha", "Name_", "Message_", "Send"), ""},
		{page("News", "Sign in", "Sport", "Weather"), ""},
	} {
		if got := Wall(c.page); got != c.want {
			t.Errorf("Wall(%q) = %q, want %q", c.page.Text, got, c.want)
		}
	}
}

func TestABannerIsPutAwayByAgreeingToTheLeast(t *testing.T) {
	if c := Banner(page("We use cookies", "Accept all", "Only necessary", "Settings")); c == nil || c.Name != "Only necessary" {
		t.Errorf("got %+v", c)
	}
	if c := Banner(page("An invitation", "Accept", "Decline")); c != nil {
		t.Errorf("got %+v", c)
	}
}

func TestOnlyAStatusSaysThatAPageIsBusy(t *testing.T) {
	for line, want := range map[string]bool{
		"Loading node catalogs": true, "Saving": true, "Deleting your old files…": true,
		"Deleting is permanent.": false, "Rules for deleting a file": false, "1873\tProcessing": false, "Loading bays are closed.": false,
	} {
		if SaysBusy(line, false) != want {
			t.Errorf("%q is not %v", line, want)
		}
	}
}
