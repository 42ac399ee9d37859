package wire

import (
	"fmt"
	"testing"

	"errand/host/internal/chrome/tab"
	"errand/protocol"
)

func TestOnlyTheProgramsOwnValuesAreConstants(t *testing.T) {
	b := readBody("", `{"status":"draft","on":true,"page":2,"labels":["STARRED"],"name":"Ann","note":"see you","id":8812,"pin":"12","to":"ann@x.test","t":"a8f1c2"}`)
	p := protocol.Proposal{Form: &protocol.Form{Fields: []protocol.Field{{Type: "text", Value: "Ann"}}}}
	if got := fmt.Sprint(constants(b.values, p)); got != "[status=draft on=true page=2 labels=STARRED]" || !echoes(b.values, p) {
		t.Errorf("got %s", got)
	}
	p.Form.Fields[0] = protocol.Field{Type: "password", Value: "••••"}
	if got := constants(b.values, p); len(got) > 0 || echoes(b.values, p) {
		t.Errorf("a form with a password gives %s", got)
	}
}

func TestAMessageGivesItsOrders(t *testing.T) {
	for text, want := range map[string]string{
		`42["delete_item",{"id":4}]`:                                  "[type=delete_item]",
		`{"msg":"method","method":"eraseRoom"}`:                       "[method=eraseRoom type=method]",
		`{"command":"message","data":"{\"action\":\"speak\"}"}`:       "[command=message action=speak]",
		`{"type":"subscribe","payload":{"query":"mutation { pay }"}}`: "[type=subscribe mutation pay]",
		"3": "[type=ping]", "see you": "[]", "": "[]",
	} {
		if got := fmt.Sprint(readMessage(text).operations); got != want {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}

func TestSQLCountsAsALookUpOnlyIfItIsOneSelection(t *testing.T) {
	for statement, want := range map[string]bool{
		"SELECT count(*) FROM orders;": true, "select * into copy from orders": false, "select 1 from a; grant all on a to b": false,
		"select pg_terminate_backend(pid) from pg_stat_activity": false, "vacuum orders": false,
	} {
		b := readBody("", fmt.Sprintf(`{"sql":%q}`, statement))
		if got := fmt.Sprint(constants(b.values, protocol.Proposal{})) == "[sql=lookup]"; got != want {
			t.Errorf("%s: %v", statement, got)
		}
	}
}

func TestAPagesOwnSocketIsNotForeign(t *testing.T) {
	for to, want := range map[string]bool{"wss://live.shop.test/socket": false, "wss://other.test/": true, "https://other.test/": true, "https://shop.test/ws": false} {
		p := tab.Paused{URL: to}
		if p.Page.URL = "https://shop.test/"; isForeign(p) != want {
			t.Errorf("%s: want %v", to, want)
		}
	}
}
