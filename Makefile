.PHONY: build demo compile test test-all lint cross dist bench eval eval-apps eval-gate

export PATH := $(CURDIR)/.tools:$(PATH)
# The linter caches findings by content but with their paths, so two checkouts must not share a cache.
export GOLANGCI_LINT_CACHE := $(CURDIR)/.tools/lint-cache

build:
	CGO_ENABLED=0 go build -trimpath -o bin/errand ./host/cmd/errand

demo: build
	@.ci/need browser
	bin/errand demo

# Lint and the tests share these settings, so they compile the dependencies once. That goes faster with less
# garbage collection, and with the large ones, whose speed no test depends on, left unoptimized.
LARGE = google.golang.org cloud.google.com go.opentelemetry.io github.com/chromedp
# The WebAssembly compiler would take ten times as long under the race detector. The rig builds it in the same way.
UNWATCHED = '-gcflags=github.com/tetratelabs/...=-race=false -dwarf=false'
CHECK_ENV = GOGC=400 GOMEMLIMIT=3GiB
CHECK_FLAGS = $$(go env GOFLAGS) -gcflags=all=-dwarf=false $(LARGE:%='-gcflags=%/...=-N -l -dwarf=false') $(UNWATCHED)

# With this done, lint and the tests can run side by side and compile nothing twice.
# Much of the standard library compiles while the modules download.
compile:
	@.ci/need cc
	go mod download & $(CHECK_ENV) GOFLAGS="$(CHECK_FLAGS)" go build -race net/http && wait $$!
	$(CHECK_ENV) GOFLAGS="$(CHECK_FLAGS)" go list -race -export -test ./... >/dev/null

# Lint runs go vet. The race detector would otherwise sleep for a second as each package ends.
# The browser tests are the longest, so they start first, and a third package has work for a processor while one waits.
TEST = $(CHECK_ENV) GOFLAGS="$(CHECK_FLAGS)" GORACE=atexit_sleep_ms=0 go test -race -vet=off -timeout 12m -p 3

test:
	@.ci/need browser desktop cc node
	$(TEST) -short -skip '/^also_' ./e2e/... ./...

test-all:
	@.ci/need browser desktop cc node
	$(TEST) ./e2e/... ./...

# golangci-lint runs gofmt and go vet too.
lint:
	@.ci/need golangci cc node
	$(CHECK_ENV) GOFLAGS="$(CHECK_FLAGS) -race" golangci-lint run
	npx biome check --error-on-warnings
	npx tsc -p .

# The checker runs for less time than optimizing it would take.
cross:
	CGO_ENABLED=0 GOGC=off GOMEMLIMIT=1GiB go run -gcflags='all=-N -l -dwarf=false' ./installer/internal/cross darwin/arm64 windows/amd64

# docs/measurements.md says how to add the other tools, with PEERS=FOLDER.
bench:
	@.ci/need browser
	go test -count 1 -timeout 0 -v -tags bench ./e2e/bench
	go test -count 1 -timeout 0 -v ./e2e/stress -actions 20000

dist:
	go run ./installer/internal/dist

# docs/evaluation.md has the flags, as in: make eval ONLY=goal/shop FLAGS='-max-steps 15'
eval: .eval/python/miniwob
	@.ci/need browser
	go test -C e2e/eval -tags eval -timeout 0 -v -run 'TestEval/$(ONLY)' $(FLAGS)

.eval/python/miniwob:
	python3 -m pip install --quiet --no-deps --target .eval/python miniwob==1.1.0

# docs/applications.md has the method. One application, with every command shown: make eval-apps ONLY=Django FLAGS=-transcript
# FLAGS=-busy keeps every core busy meanwhile. The goals need a model: make eval-apps ONLY=Goals FLAGS='-set held'
eval-apps: $(addprefix .eval/apps/,dokuwiki mediawiki node-red python/bin/jupyter-lab)
	@.ci/need browser php node
	go test -C e2e/apps -tags apps -timeout 0 -v -run 'Test$(ONLY)' $(FLAGS)

.eval/apps/dokuwiki .eval/apps/mediawiki:
	@.ci/need php
	e2e/apps/testdata/install .eval/apps $(@F)

.eval/apps/node-red:
	@.ci/need node
	e2e/apps/testdata/install .eval/apps node-red

.eval/apps/python/bin/jupyter-lab:
	@.ci/need venv
	e2e/apps/testdata/install .eval/apps python

# e2e/wire/testdata/README.md has the method and the flags, as in: make eval-gate FLAGS='-set tune -jobs 4'
eval-gate:
	@.ci/need browser
	go test -C e2e/wire -tags wire -timeout 0 -v $(FLAGS)
