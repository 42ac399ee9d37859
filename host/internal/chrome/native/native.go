// Package native reads and writes Chrome's native messages: a 32-bit length in
// the machine's byte order, then that many bytes of JSON.
package native

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
)

// MaxMessage is the most bytes in one message. Chrome disconnects a host that sends more.
const MaxMessage = 1 << 20

// Read decodes the next message into v. Its error wraps io.EOF when the browser
// closed the port between messages.
func Read(r io.Reader, v any) error {
	var size uint32
	if err := binary.Read(r, binary.NativeEndian, &size); err != nil {
		return fmt.Errorf("reading a native message's length: %w", err)
	}
	if size > MaxMessage {
		return tooLarge(int64(size))
	}
	body, err := io.ReadAll(io.LimitReader(r, int64(size)))
	if err == nil && len(body) < int(size) {
		err = io.ErrUnexpectedEOF
	}
	if err == nil {
		err = json.Unmarshal(body, v)
	}
	if err != nil {
		return fmt.Errorf("reading a native message of %d bytes: %w", size, err)
	}
	return nil
}

// Write sends v as one message.
func Write(w io.Writer, v any) error {
	body, err := json.Marshal(v)
	if err != nil {
		return err
	}
	if len(body) > MaxMessage {
		return tooLarge(int64(len(body)))
	}
	_, err = w.Write(append(binary.NativeEndian.AppendUint32(nil, uint32(len(body))), body...))
	return err
}

func tooLarge(size int64) error {
	return fmt.Errorf("a native message of %d bytes is over the limit of %d", size, MaxMessage)
}
