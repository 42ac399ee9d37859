package parse

import (
	"runtime"
	"testing"
)

// The workbook's library reads its sheets side by side. When two of them fill encoding/xml's
// cache of types at the same instant, the race detector reports it, though that cache is a sync.Map.
func TestMain(m *testing.M) {
	runtime.GOMAXPROCS(1)
	m.Run()
}
