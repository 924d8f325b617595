PACKAGES := gcc libc6-dev pkg-config libgl-dev libgles-dev libegl1 libegl-mesa0 libgl1-mesa-dri glslang-tools spirv-cross spirv-tools
LINT_VERSION := v2.15.0
APIDIFF := golang.org/x/exp/cmd/apidiff@v0.0.0-20261121134650-e1094eeca1b5
LINT := bin/golangci-lint-$(LINT_VERSION)

# Every build tag, and what its tests need installed.
TAGS := glfw mpi
PACKAGES_glfw := libx11-dev libxcursor-dev libxi-dev libxinerama-dev libxrandr-dev libxxf86vm-dev libglx-mesa0 xvfb xdotool
PACKAGES_mpi := libopenmpi-dev openmpi-bin

# Long sweeps of sizes and types on one goroutine, in which the race detector has nothing to find.
SWEEPS := ^Test(Near.*|.*Copies.*|.*InVolumes.*|ManyValuesACell|TheMost.*|Staggered.*|ScatterOf.*|March(Keeps|Of|Through).*|RandomMarches.*|MixedGrids|FeedbackStaysFlat|Sort.*|FFT|.*Reductions|MatMul|EMA|Arranging|Convolve|.*Functions.*|Complex.*|Statistics.*|FFTOf.*|Rolling|Masks|ExprOf.*|RunningSums.*|Batched.*|Solve|Solvers.*|LU|Cholesky|QR|LeastSquares|Singular|Dependent.*|SymEigen|.*SVD|Memory|TallPanels|Products|Poisson)$$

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
	@$(MAKE) --no-print-directory --output-sync=target -j$(JOBS) $(SUITES:%=test-%) test-es $(SUITES:%=tagged-%) lint released-api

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

# The suites that every kind of device must pass.
DEVICE_SUITES ?= ./internal/test/conformance ./gpgpu/array

.PHONY: test-es weakest mesa
test-es: packages
	TEXEL_API=gles $(TEST_plain) $(DEVICE_SUITES) ./internal/test/stress $(TESTFLAGS)

# On the weakest devices that OpenGL ES allows; see internal/test/testgl.
weakest: packages
	$(foreach version,3.1 3.0,TEXEL_TEST_WEAKEST=$(version) $(TEST_plain) $(DEVICE_SUITES) $(TESTFLAGS) &&) true

# On the newest Mesa, which must not share a shader cache with another.
MESA := $(CURDIR)/bin/mesa
mesa: packages | $(MESA)
	__EGL_VENDOR_LIBRARY_FILENAMES=$(MESA)/share/glvnd/egl_vendor.d/50_mesa.json LD_LIBRARY_PATH=$(MESA)/lib MESA_SHADER_CACHE_DIR=$(MESA)/cache \
		$(TEST_plain) $(DEVICE_SUITES) $(TESTFLAGS)

$(MESA):
	@command -v micromamba >/dev/null || { echo "This needs micromamba, to install conda-forge's mesalib"; exit 1; }
	micromamba create --yes --quiet --prefix $@ --override-channels --channel conda-forge mesalib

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

# The last release. A shallow clone or a module's zip lacks it, and `make test` then leaves this check out.
RELEASED := 60d1635
BASE ?= $(RELEASED)
.PHONY: released-api
released-api:
	@if git cat-file -e '$(RELEASED)^{commit}' 2>/dev/null; then $(MAKE) --no-print-directory apicheck BASE=$(RELEASED); \
	else echo "The API is not checked, since this checkout lacks the released commit $(RELEASED)."; fi

apicheck: $(TAGS:%=packages-%)
	GOBIN=$(CURDIR)/bin go install $(APIDIFF)
	GOFLAGS="$$GOFLAGS '-tags=$(TAGS)'" scripts/check-api $(BASE)

installcheck: packages
	scripts/check-install

bench: packages
	go run ./internal/test/bench
	go run ./internal/test/bench/sweep

.PHONY: wine core41 arm64 packages-windows

WINDOWS := GOOS=windows GOARCH=amd64 CGO_ENABLED=1 CC=x86_64-w64-mingw32-gcc

# Cross-compiles the command and the examples into bin/windows/.
windows: packages-windows
	$(WINDOWS) go build -o bin/windows/ ./cmd/... ./examples/...

packages-windows:
	@scripts/install-packages gcc-mingw-w64-x86-64-win32

# Runs the command, an example and these suites as Windows programs. TESTFLAGS=-short is quicker.
WINE_SUITES ?= ./internal/format/... ./gpgpu/arrayio ./gpgpu/gpgputest ./gpgpu/window ./cmd/texel ./internal/test/conformance
# Wine 8.0 reports that it has made a symbolic link, and makes none. The tests of export need Khronos's translators, which Debian has only for Linux.
WINE_LACKS := ^Test(UnbundleStaysInItsFolder|OutputsThatAreOneFile|Export|BundleCarriesExports)$$
wine: windows packages
	@scripts/install-packages wine wine64 xvfb xauth libglx-mesa0
	scripts/with-wine scripts/check-windows
	$(WINDOWS) scripts/with-wine $(TEST_plain) -exec 'wine launch' -skip '$(WINE_LACKS)' $(WINE_SUITES) $(TESTFLAGS)

# Runs these suites on the kind of context that macOS has.
CORE41_SUITES ?= ./...
core41: packages
	. internal/test/testgl/core41.env && $(TEST_plain) $(CORE41_SUITES) $(TESTFLAGS)

# Cross-compiles the command and the examples into bin/arm64/. Of arm64's libraries, the linker needs libGL alone.
ARM64_GL := bin/arm64-libgl
arm64: packages | $(ARM64_GL)
	@scripts/install-packages gcc-aarch64-linux-gnu libc6-dev-arm64-cross
	GOOS=linux GOARCH=arm64 CGO_ENABLED=1 CC=aarch64-linux-gnu-gcc \
		CGO_LDFLAGS='-L$(CURDIR)/$(ARM64_GL)/usr/lib/aarch64-linux-gnu -Wl,--allow-shlib-undefined' \
		go build -o bin/arm64/ ./cmd/... ./examples/...

$(ARM64_GL):
	@scripts/unpack-packages arm64 $@ libgl1 libgl-dev

packages:
	@scripts/install-packages $(PACKAGES)

$(TAGS:%=packages-%): packages-%: packages
	@scripts/install-packages $(PACKAGES_$*)

$(LINT): | packages
	@echo "Installing golangci-lint $(LINT_VERSION) into bin/"
	GOBIN=$(CURDIR)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	mv bin/golangci-lint $@
