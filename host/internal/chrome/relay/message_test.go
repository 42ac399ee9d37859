package relay

import (
	"bytes"
	"fmt"
	"io/fs"
	"reflect"
	"testing"
	"unicode/utf8"

	"errand/extension"
	"errand/protocol"
)

func TestAnOversizedMessageIsRefused(t *testing.T) {
	_, err := encode(Message{Header: Header{ID: 1}, Body: make([]byte, maxMessage)})
	wantReason(t, err, protocol.ReasonInvalid)
}

func TestTheExtensionHasTheSameConstants(t *testing.T) {
	for _, c := range []struct{ file, line string }{
		{"worker/host.js", fmt.Sprintf("const PROTOCOL = %d;", Version)},
		{"worker/host.js", fmt.Sprintf("const HOST_NAME = '%s';", extension.HostName)},
		{"worker/socket.js", fmt.Sprintf("const MAX_MESSAGE = %d << 20;", maxMessage>>20)},
	} {
		if source, _ := fs.ReadFile(extension.Files, c.file); !bytes.Contains(source, []byte(c.line)) {
			t.Errorf("%s lacks %q", c.file, c.line)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, seed := range []string{
		"", "\n", "{}\n{}", "null\n{}", `{"id":1}`, "{\"id\":1}\n", "{\"id\":1}\n{}", "{\"id\":1e99}\n{}", "{\"id\":-1}\n\n\n",
		"{\"id\":2,\"error\":{\"reason\":\"stale\",\"detail\":\"half \\ud83d\"}}\n{}",
		"{\"method\":\"Page.frameNavigated\",\"tab\":7,\"session\":\"AB\"}\n{\"url\":\"\\ud83d\"}",
		"{\"method\":\"a\\nb\"}\n\"\xff\"",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		first, err := decode(frame)
		if err != nil {
			return
		}
		if first.ID == 0 && first.Method == "" || !bytes.HasSuffix(frame, first.Body) {
			t.Fatalf("%q decodes as %+v", frame, first)
		}
		again, err := encode(first)
		if err != nil || !utf8.Valid(again) {
			t.Fatalf("%+v encodes as %q, %v", first, again, err)
		}
		second, err := decode(again)
		if err != nil || !reflect.DeepEqual(first.Header, second.Header) || utf8.Valid(first.Body) && !bytes.Equal(first.Body, second.Body) {
			t.Fatalf("%+v came back as %+v, %v", first, second, err)
		}
	})
}
