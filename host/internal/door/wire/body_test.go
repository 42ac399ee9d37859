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
		{"", `{"to":"ann@x.test","payment":{"amount":12,"type":"inner"},"":1}`, `[] [to payment amount type ]`},
		{"", `{"calls":[{"method":"sortBy"},{"method":"remove"}]}`, `[method=sortBy method=remove] [calls method]`},
		{"", `message={"actions":[{"method":"merge","text":"secret"}]}`, `[method=merge] [message actions method text]`},
		{"", `{"query":"select 1; DROP TABLE secret"}`, `[mutation drop] [query]`},
		{"", `{"native":{"sql":"DELETE FROM secret"}}`, `[mutation delete] [native sql]`},
		{"", `{"query":"drop leaf table"}`, `[] [query]`},
		{"", `<s:Body><Method Name="DeleteAll"/><Note>secret</Note></s:Body>`, `[Method=DeleteAll] [Body Method Note]`},
		{"multipart/mixed; boundary=b", "--b\r\n\r\nGET Items HTTP/1.1\r\n--b\r\n\r\nDELETE Items(4) HTTP/1.1\r\n--b--", `[method=GET method=DELETE] [method]`},
		{"application/grpc-web+proto", "\x00secret=1", `[] []`},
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
