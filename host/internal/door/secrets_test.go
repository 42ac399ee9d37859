package door

import (
	"fmt"
	"strings"
	"testing"

	"errand/protocol"
)

func TestASecretIsMaskedWhereverItStands(t *testing.T) {
	stored := secrets{{Name: "pin", Origin: "https://bank.test", Value: "open sesame&1"}}
	control := &protocol.Control{Ref: "e1", Name: "is open sesame&1", Options: []string{"cut to open ses…"}}
	receipt := protocol.Receipt{Control: control, Changes: protocol.Changes{URL: "https://bank.test/?p=open+sesame%261"}}
	got := masked(stored, receipt)
	if text := fmt.Sprint(*got.Control, got.Changes); strings.Contains(text, "ses") || strings.Count(text, dots) != 3 {
		t.Errorf("got %s", text)
	}
	if control.Options[0] != "cut to open ses…" {
		t.Errorf("the original was changed: %+v", control)
	}
}

func TestASecretGoesOnlyToItsOrigin(t *testing.T) {
	stored := secrets{{Name: "pin", Origin: "https://bank.test", Value: "1234"}}
	for origin, want := range map[string]protocol.Reason{
		"https://bank.test": "", "http://bank.test": protocol.ReasonOutOfScope,
		"https://bank.test:8443": protocol.ReasonOutOfScope, "https://a.bank.test": protocol.ReasonOutOfScope, "://": protocol.ReasonOutOfScope,
	} {
		if value, err := stored.valueFor("pin", origin); protocol.ReasonOf(err) != want || (value != "") != (want == "") {
			t.Errorf("%s: got %q, %v", origin, value, err)
		}
	}
}
