PACKAGES := gcc libc6-dev pkg-config libgl-dev libegl1 libegl-mesa0 libgl1-mesa-dri
# GLFW's headers, an X server with OpenGL, and a hand for its mouse.
TEST_PACKAGES := libx11-dev libxcursor-dev libxi-dev libxinerama-dev libxrandr-dev libxxf86vm-dev libglx-mesa0 xvfb xdotool
# Every build tag. Each is linted on its own.
TAGS := glfw
# The packages that have tests under the glfw tag. Each starts an Xvfb of its own.
GLFW_TESTS := ./gpgpu/window ./examples/fluid
LINT_VERSION := v2.15.0
LINT := bin/golangci-lint-$(LINT_VERSION)

.PHONY: demo test test-glfw lint windows packages test-packages

# The first program, on both paths.
demo: packages
	go run ./examples/heat -path fragment
	go run ./examples/heat -path compute

# Each test runs on every path of the device. TEXEL_PATH and the GL version are read outside Go's
# view, so no result may come from its cache.
test: lint test-glfw
	go test -count=1 ./...
	. internal/testgl/gl30.env && go test -count=1 ./...
	go test -count=1 -race -short ./...

test-glfw: test-packages
	go test -count=1 -tags glfw -race $(GLFW_TESTS)
	. internal/testgl/gl30.env && go test -count=1 -tags glfw $(GLFW_TESTS)

lint: test-packages $(LINT)
	@unformatted=$$(gofmt -l .); [ -z "$$unformatted" ] || { echo "Run gofmt -w on: $$unformatted"; exit 1; }
	for tag in "" $(TAGS); do go vet -tags "$$tag" ./... && $(LINT) run --build-tags "$$tag" || exit 1; done

# Cross-compiles the command and the examples into bin/windows/.
windows:
	@scripts/install-packages gcc-mingw-w64-x86-64-win32
	GOOS=windows GOARCH=amd64 CGO_ENABLED=1 CC=x86_64-w64-mingw32-gcc go build -o bin/windows/ ./...

packages:
	@scripts/install-packages $(PACKAGES)

test-packages: packages
	@scripts/install-packages $(TEST_PACKAGES)

$(LINT):
	@echo "Installing golangci-lint $(LINT_VERSION) into bin/"
	GOBIN=$(CURDIR)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	mv bin/golangci-lint $@

.PHONY: bench
bench: packages
	go run ./internal/bench
