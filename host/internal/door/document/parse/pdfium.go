package parse

import (
	"context"
	"io"
	"runtime"
	"sync"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"errand/host/internal/door/document"
)

const (
	// wasmPage is the unit of WebAssembly's memory, in bytes.
	wasmPage = 64 << 10
	// mostCompilers keeps compiling within the limit on memory.
	mostCompilers = 4
)

// startPDFium starts Chrome's PDF library in a WebAssembly sandbox, which has no files and no network.
var startPDFium = sync.OnceValues(func() (pdfium.Pdfium, error) {
	config := wazero.NewRuntimeConfig().
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithMemoryLimitPages(maxMemory / 2 / wasmPage)
	// Compiling it takes seconds, so the result is kept. Without a folder for that, each reading is just slower.
	if folder, err := document.CacheDir(); err == nil {
		if cache, err := wazero.NewCompilationCacheWithDir(folder); err == nil {
			config = config.WithCompilationCache(cache)
		}
	}
	ctx := experimental.WithCompilationWorkers(context.Background(), min(runtime.GOMAXPROCS(0), mostCompilers))
	pool, err := webassembly.Init(webassembly.Config{
		Context: ctx, MaxTotal: 1, RuntimeConfig: config, FSConfig: wazero.NewFSConfig(), Stdout: io.Discard, Stderr: io.Discard,
	})
	if err != nil {
		return nil, err
	}
	return pool.GetInstanceWithContext(ctx)
})
