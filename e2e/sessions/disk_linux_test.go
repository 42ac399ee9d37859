package sessions

import (
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"errand/e2e/internal/rig"
	"errand/protocol"
)

// fillDisk makes every write of the host's to a file fail, as on a full disk, until room is called.
func fillDisk(t *testing.T, e *rig.Errand) (room func()) {
	host := e.HostPID()
	var was unix.Rlimit
	limit := func(to, from *unix.Rlimit) {
		if err := unix.Prlimit(host, unix.RLIMIT_FSIZE, to, from); err != nil || host == 0 {
			t.Fatalf("limiting host %d: %v", host, err)
		}
	}
	limit(nil, &was)
	limit(&unix.Rlimit{Max: was.Max}, nil)
	return func() { limit(&was, nil) }
}

func TestOnAFullDiskNothingIrreversibleIsSent(t *testing.T) {
	e := rig.Shared(t)
	s := newShop(t, newPerson(t, e))
	close(s.proceed)
	task := []string{"run", "pay now and confirm the page says thank you", "--start", s.A + "/shop", "--fresh"}
	var waiting protocol.Run
	if code := e.JSON(&waiting, task...); code != 3 {
		t.Fatalf("exit code %d: %+v", code, waiting)
	}

	room := fillDisk(t, e)
	approved, another := e.Run("approve", waiting.ID), e.Run(append(task, "--authorize")...)
	room()
	wantExit(t, approved, 1, "free some disk space")
	wantExit(t, another, 1, "free some disk space")
	s.Expect("loaded")
	if listed := e.Must("runs"); !strings.Contains(listed, waiting.ID) {
		t.Errorf("the run is not among:\n%s", listed)
	}

	e.Must(append(task, "--authorize")...)
	s.WaitFor("paid")
}
