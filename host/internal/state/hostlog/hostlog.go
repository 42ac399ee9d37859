// Package hostlog writes the log that all hosts of one home share. It also reads back how
// far each host got in starting, since `errand doctor` cannot call one that never connected.
package hostlog

import (
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"

	"github.com/rs/zerolog"

	"errand/host/internal/state/home"
)

// maxLog is the size at which a log file is set aside. One such file is kept.
const maxLog = 2 << 20

// Open returns the host's logger, and sends a crash's trace to a file beside
// its own, because a browser throws away what its host writes to stderr.
func Open(dir home.Dir) zerolog.Logger {
	crashes := &logFile{path: filepath.Join(filepath.Dir(dir.Log()), "crash.log"), limit: maxLog}
	if f, err := crashes.open(0); err == nil {
		_ = debug.SetCrashOutput(f, debug.CrashOptions{})
		f.Close()
	}
	return zerolog.New(&logFile{path: dir.Log(), limit: maxLog}).With().Timestamp().Int("pid", os.Getpid()).Logger()
}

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
	if f, err := l.open(len(line)); err == nil {
		_, _ = f.Write(line)
		f.Close()
	}
	return len(line), nil
}

// open returns the file with room for n more bytes.
func (l *logFile) open(n int) (*os.File, error) {
	info, err := os.Stat(l.path)
	switch {
	case err != nil:
		err = home.MakeDir(filepath.Dir(l.path))
	case info.Size()+int64(n) > l.limit:
		err = os.Rename(l.path, l.path+".1")
	}
	if err != nil {
		return nil, err
	}
	return os.OpenFile(l.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
}
