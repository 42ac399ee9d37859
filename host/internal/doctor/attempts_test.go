package doctor

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestOnlyARecentFailedAttemptBlamesALeg(t *testing.T) {
	now := time.Now()
	line := func(age time.Duration, pid int, message, problem string) string {
		return fmt.Sprintf(`{"pid":%d,"time":%q,"message":%q,"error":%q}`+"\n", pid, now.Add(-age).Format(time.RFC3339), message, problem)
	}
	started := line(time.Second, 1, "host started", "")
	for _, c := range []struct{ name, log, leg string }{
		{"no host", "", ""},
		{"connected", started + line(0, 1, "websocket up", ""), ""},
		{"long ago", line(time.Hour, 1, "host started", ""), ""},
		{"another browser's host connected", started + line(0, 2, "websocket up", "") + `{"pid":`, "websocket"},
		{"refused", started + line(0, 1, "host stopped", "The extension (1) is older than the errand program (2)."), "extension"},
	} {
		path := filepath.Join(t.TempDir(), "host.log")
		if err := os.WriteFile(path, []byte(c.log), 0o600); err != nil {
			t.Fatal(err)
		}
		if leg, fault := lastAttempt(path, now); leg != c.leg || (fault == nil) != (leg == "") {
			t.Errorf("%s: got %q, %v; want %q", c.name, leg, fault, c.leg)
		}
	}
}
