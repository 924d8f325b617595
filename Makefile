PACKAGES := gcc libc6-dev pkg-config libgl-dev libegl1 libegl-mesa0 libgl1-mesa-dri
LINT_VERSION := v2.15.0
LINT := bin/golangci-lint-$(LINT_VERSION)

.PHONY: demo test lint packages

# The first program, on both paths.
demo: packages
	go run ./examples/heat -path fragment
	go run ./examples/heat -path compute

# Each test runs on every path of the device. TEXEL_PATH and the GL version are read outside Go's
# view, so no result may come from its cache.
test: lint
	go test -count=1 ./...
	. internal/testgl/gl30.env && go test -count=1 ./...
	go test -count=1 -race -short ./...

lint: packages $(LINT)
	@unformatted=$$(gofmt -l .); [ -z "$$unformatted" ] || { echo "Run gofmt -w on: $$unformatted"; exit 1; }
	go vet ./...
	$(LINT) run

packages:
	@scripts/install-packages $(PACKAGES)

$(LINT):
	@echo "Installing golangci-lint $(LINT_VERSION) into bin/"
	GOBIN=$(CURDIR)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	mv bin/golangci-lint $@

.PHONY: bench
bench: packages
	go run ./internal/bench
