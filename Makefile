PACKAGES := gcc libc6-dev pkg-config libgl-dev libegl1 libegl-mesa0 libgl1-mesa-dri glslang-tools
LINT_VERSION := v2.15.0
APIDIFF := golang.org/x/exp/cmd/apidiff@v0.0.0-20261121134650-e1094eeca1b5
LINT := bin/golangci-lint-$(LINT_VERSION)

# Every build tag, and what its tests need installed.
TAGS := glfw mpi
PACKAGES_glfw := libx11-dev libxcursor-dev libxi-dev libxinerama-dev libxrandr-dev libxxf86vm-dev libglx-mesa0 xvfb xdotool
PACKAGES_mpi := libopenmpi-dev openmpi-bin

# Long sweeps of sizes and types on one goroutine, in which the race detector has nothing to find.
SWEEPS := ^Test(Near.*|.*Copies.*|.*InVolumes.*|ManyValuesACell|TheMost.*|Staggered.*|ScatterOf.*|March(Keeps|Of|Through).*|RandomMarches.*|MixedGrids|FeedbackStaysFlat|Sort.*|FFT|.*Reductions|MatMul|EMA|Arranging|Convolve|.*Functions.*|Complex.*|Statistics.*|FFTOf.*|Rolling|Masks|ExprOf.*|RunningSums.*|Batched.*)$$

# The Go packages that a tag changes.
TAGGED = $(sort $(dir $(shell grep -rlE --include='*.go' '^//go:build .*\b$(1)\b' .)))

JOBS ?= $(shell nproc)

.PHONY: demo test quick lint soak fuzz apicheck installcheck bench windows packages $(TAGS:%=packages-%)

# The first program, on both paths.
demo: packages
	go run ./examples/heat -path fragment
	go run ./examples/heat -path compute

# The suites run side by side, since a test process keeps little more than one core busy.
test: $(TAGS:%=packages-%) $(LINT)
	@$(MAKE) --no-print-directory --output-sync=target -j$(JOBS) $(SUITES:%=test-%) $(SUITES:%=tagged-%) lint

# Each test runs on every path of the device. TEXEL_PATH and the GL version are read outside Go's
# view, so no result may come from its cache.
SUITES := plain gl30 race
TEST_plain := go test -count=1 -timeout 40m
TEST_gl30 := . internal/test/testgl/gl30.env && $(TEST_plain)
TEST_race := $(TEST_plain) -race -short -skip '$(SWEEPS)'

.PHONY: $(SUITES:%=test-%) $(SUITES:%=tagged-%)
$(SUITES:%=test-%): test-%: packages
	$(TEST_$*) ./...

$(SUITES:%=tagged-%): tagged-%: $(TAGS:%=packages-%)
	$(TEST_$*) -tags '$(TAGS)' $(foreach tag,$(TAGS),$(call TAGGED,$(tag)))

# For the edit loop: the packages that need no device, and the conformance suite without its longer tests.
NOT_QUICK := ^Test(March|Scatter|.*Volume|.*Grids|TheMost|Buffers|Stream|Near|Shuffled|Reads|Wide|Feedback|Region|Mixed|Many|Checks|At$$|Copies|Chunks|Arrays|Native)
quick: packages
	go vet ./...
	go test ./internal/shader/... ./internal/layout ./internal/format/... ./internal/kernel/... ./internal/stream/...
	go test -count=1 -short ./gpgpu ./image2d ./legacyfs ./compute43 ./internal/test/conformance -skip '$(NOT_QUICK)'

lint: packages $(LINT) $(TAGS:%=packages-%)
	@unformatted=$$(gofmt -l .); [ -z "$$unformatted" ] || { echo "Run gofmt -w on: $$unformatted"; exit 1; }
	go vet ./...
	$(LINT) run
	$(foreach tag,$(TAGS),go vet -tags $(tag) ./... && $(LINT) run --build-tags $(tag) $(call TAGGED,$(tag)) &&) true

soak: packages
	go test -count=1 -timeout 1h ./internal/test/stress -scale 10
	. internal/test/testgl/gl30.env && go test -count=1 -timeout 1h ./internal/test/stress -scale 10 -run Random
	go test -count=1 -timeout 1h -v ./internal/test/stress -run 'Soak|OpenAndClose' -soak 10m -cycles 1000

FUZZTIME ?= 30s
fuzz: packages
	@git grep -o '^func Fuzz\w*' | while IFS=': ' read -r file _ name; do \
		echo "$$name in $$file"; go test -run '^$$' -fuzz "^$$name$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x "./$$(dirname $$file)" || exit; \
	done

BASE ?= main
apicheck: $(TAGS:%=packages-%)
	GOBIN=$(CURDIR)/bin go install $(APIDIFF)
	GOFLAGS="$$GOFLAGS '-tags=$(TAGS)'" scripts/check-api $(BASE)

installcheck: packages
	scripts/check-install

bench: packages
	go run ./internal/test/bench
	go run ./internal/test/bench/sweep

# Cross-compiles the command and the examples into bin/windows/.
windows:
	@scripts/install-packages gcc-mingw-w64-x86-64-win32
	GOOS=windows GOARCH=amd64 CGO_ENABLED=1 CC=x86_64-w64-mingw32-gcc go build -o bin/windows/ ./cmd/... ./examples/...

packages:
	@scripts/install-packages $(PACKAGES)

$(TAGS:%=packages-%): packages-%: packages
	@scripts/install-packages $(PACKAGES_$*)

$(LINT): | packages
	@echo "Installing golangci-lint $(LINT_VERSION) into bin/"
	GOBIN=$(CURDIR)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	mv bin/golangci-lint $@
