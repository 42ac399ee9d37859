package daemon

import (
	"fmt"
	"os"
	"reflect"
	"strings"

	"golang.org/x/sys/unix"
)

// unmapCode gives up the pages of the program's code that are mapped into the process. Linux maps megabytes around each one that
// is used, and counts them all as resident. They stay in its cache, which may now drop them, and come back as they are run.
func unmapCode() {
	maps, _ := os.ReadFile("/proc/self/maps") // without it, the pages just stay
	inCode := reflect.ValueOf(unmapCode).Pointer()
	for line := range strings.Lines(string(maps)) {
		var start, end uintptr
		if _, err := fmt.Sscanf(line, "%x-%x r-xp", &start, &end); err == nil && start <= inCode && inCode < end {
			_, _, _ = unix.Syscall(unix.SYS_MADVISE, start, end-start, unix.MADV_DONTNEED)
		}
	}
}
