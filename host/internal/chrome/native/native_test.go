package native

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
)

func frame(size uint32, body string) []byte {
	return append(binary.NativeEndian.AppendUint32(nil, size), body...)
}

func TestMessagesSurviveAPortThatTrickles(t *testing.T) {
	var port bytes.Buffer
	sent := []string{"first", "zweite 語", strings.Repeat("x", MaxMessage-2)}
	for _, text := range sent {
		if err := Write(&port, text); err != nil {
			t.Fatal(err)
		}
	}
	r := iotest.HalfReader(&port)
	for _, want := range sent {
		var got string
		if err := Read(r, &got); err != nil || got != want {
			t.Fatalf("read %.20q, %v; want %.20q", got, err, want)
		}
	}
	if err := Read(r, new(string)); !errors.Is(err, io.EOF) {
		t.Errorf("at the end: %v, want EOF", err)
	}
}

func TestBadMessagesAreNamed(t *testing.T) {
	for want, input := range map[string][]byte{
		"length":            {1, 0},
		"over the limit":    frame(1<<32-1, ""),
		"unexpected EOF":    frame(10, `"short"`),
		"end of JSON":       frame(0, ""),
		"invalid character": frame(2, "{]"),
	} {
		if err := Read(bytes.NewReader(input), new(any)); err == nil || errors.Is(err, io.EOF) || !strings.Contains(err.Error(), want) {
			t.Errorf("Read(%q) = %v, want an error with %q", input, err, want)
		}
	}
}

func TestAnOversizedMessageIsNotSent(t *testing.T) {
	var port bytes.Buffer
	if err := Write(&port, strings.Repeat("x", MaxMessage-1)); err == nil || port.Len() > 0 {
		t.Errorf("Write = %v, with %d bytes sent", err, port.Len())
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range [][]byte{
		nil, {1}, frame(0, ""), frame(1<<31, "{}"), frame(MaxMessage, "{}"), frame(2, "{}{}"), frame(8, `"\ud83d"`), frame(3, "\"\xff\""),
		frame(32, `{"protocol":1,"version":"0.1.0"}`), frame(20000, strings.Repeat("[", 20000)),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		r := bytes.NewReader(input)
		var first, second any
		if Read(r, &first) != nil {
			return
		}
		if used, want := len(input)-r.Len(), 4+int(binary.NativeEndian.Uint32(input)); used != want {
			t.Fatalf("read %d bytes of a message of %d", used, want)
		}
		var port bytes.Buffer
		if Write(&port, first) != nil {
			return // escaping made it too long
		}
		if err := Read(&port, &second); err != nil || !reflect.DeepEqual(first, second) {
			t.Fatalf("%v came back as %v, %v", first, second, err)
		}
	})
}
