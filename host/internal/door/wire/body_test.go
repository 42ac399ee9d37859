package wire

import (
	"fmt"
	"strings"
	"testing"
)

func TestABodyGivesItsOrdersAndItsFieldsNamesAndNoOtherValue(t *testing.T) {
	const multipart = "--b\r\nContent-Disposition: form-data; name=\"action\"\r\n\r\nedit\r\n--b\r\nContent-Disposition: form-data; name=\"text\"\r\n\r\nsecret\r\n--b--"
	many := `{"query":"query { a b c d e f g h i j k l m } mutation M { purge }"}`
	for _, c := range []struct{ contentType, text, want string }{
		{"", `{"to":"ann@x.test","payment":{"amount":12,"action":"inner"},"":1}`, `[] [to payment amount action ]`},
		{"", `{"query":"mutation Look { view: deleteBoard(id: \"secret\") { id } }"}`, `[mutation deleteBoard] [query]`},
		{"", `[{"query":"{ me { id } }"},{"operationName":"Leave","variables":{"id":4}}]`, `[query me operationName=Leave] [query operationName variables id]`},
		{"", `{"query":"red shoes"}`, `[] [query]`},
		{"", `{"query":"mutation { cut sho`, `[] []`},
		{"", `{"query":"mutation { broken"}`, `[mutation] [query]`},
		{"", `{"method":"user.remove","params":["secret"],"text":"cut sho`, `[method=user.remove] [method params]`},
		{"", `_method=DELETE&note=my+secret&action=two+words`, `[_method=DELETE] [_method note action]`},
		{"multipart/form-data; boundary=b", multipart, `[action=edit] [action text]`},
		{"application/graphql", `mutation { pay }`, `[mutation pay] [query]`},
		{"", "\x00\x01binary", `[] []`},
		{"", `]]}`, `[] []`},
	} {
		if b := readBody(c.contentType, c.text); fmt.Sprint(b.operations, b.fields) != c.want {
			t.Errorf("%.60q gives %v %v, want %s", c.text, b.operations, b.fields, c.want)
		}
	}
	if b := readBody("", many); !strings.Contains(fmt.Sprint(b.operations), "mutation purge") {
		t.Errorf("queries crowd the mutation out: %v", b.operations)
	}
}
