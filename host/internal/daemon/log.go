package daemon

import (
	"os"
	"path/filepath"
	"sync"

	"errand/host/internal/home"
)

// maxLog is the size at which a log file is set aside. One such file is kept.
const maxLog = 2 << 20

// A logFile is an owner-only file that never grows past its limit. The hosts of
// several browsers may share it, so it is opened for each line and never held.
// A line that cannot be written, as on a full disk, is dropped.
type logFile struct {
	mu    sync.Mutex
	path  string
	limit int64
}

func (l *logFile) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	info, err := os.Stat(l.path)
	switch {
	case err != nil:
		_ = home.MakeDir(filepath.Dir(l.path))
	case info.Size()+int64(len(line)) > l.limit:
		_ = os.Rename(l.path, l.path+".1")
	}
	if f, err := os.OpenFile(l.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600); err == nil {
		_, _ = f.Write(line)
		f.Close()
	}
	return len(line), nil
}
