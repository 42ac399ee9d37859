package main

import (
	"bytes"
	"runtime"
	"testing"
)

func TestEachModuleInTheBinaryHasItsLicenceOnce(t *testing.T) {
	text, err := notices(runtime.GOOS, runtime.GOARCH)
	if err != nil || bytes.Count(text, []byte("github.com/spf13/cobra\n=")) != 1 || !bytes.Contains(text, []byte("The Go Authors")) {
		t.Errorf("%v, in %d bytes", err, len(text))
	}
}
