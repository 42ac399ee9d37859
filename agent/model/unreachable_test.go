package model

import (
	"net"
	"net/url"
	"os"
	"syscall"
	"testing"
)

func TestAServerThatCannotBeReachedIsToldOfWithoutSystemCalls(t *testing.T) {
	for want, cause := range map[string]error{
		syscall.ECONNREFUSED.Error(): os.NewSyscallError("connect", syscall.ECONNREFUSED),
		"no such host":               &net.DNSError{Name: "a.example", Err: "no such host"},
		"i/o timeout":                os.ErrDeadlineExceeded,
	} {
		err := &url.Error{Op: "Post", URL: "https://a.example/?key=k", Err: &net.OpError{Op: "dial", Net: "tcp", Err: cause}}
		if got := unreachable(err).Error(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
