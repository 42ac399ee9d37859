package timeout

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestOnlyALinkedFolderShortensAWait(t *testing.T) {
	home := t.TempDir()
	t.Setenv("ERRAND_HOME", home)
	if err := os.WriteFile(filepath.Join(home, string(Write)), []byte("2s"), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := Of(Write, time.Minute); got != time.Minute {
		t.Errorf("with no folder, the wait is %v", got)
	}

	folder = "."
	t.Cleanup(func() { folder = "" })
	got := [...]time.Duration{Of(Write, time.Minute), Of(Write, time.Second), Of(Wait, time.Minute)}
	if want := [...]time.Duration{2 * time.Second, time.Second, time.Minute}; got != want {
		t.Errorf("the waits are %v, want %v", got, want)
	}
}
