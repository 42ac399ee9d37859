package daemon

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestAnIdleHostGivesUpItsMappedCode(t *testing.T) {
	mapped := func() (kilobytes int) {
		status, err := os.ReadFile("/proc/self/status")
		if err != nil {
			t.Fatal(err)
		}
		_, rest, _ := strings.Cut(string(status), "RssFile:")
		if _, err := fmt.Sscan(rest, &kilobytes); err != nil {
			t.Fatal(err)
		}
		return kilobytes
	}
	before := mapped()
	unmapCode()
	if after := mapped(); after >= before {
		t.Errorf("%d kB were mapped, and %d are", before, after)
	}
}
