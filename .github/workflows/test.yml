name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  # Khronos's translators are installed only on Linux.
  NEED_TRANSLATORS: ^Test(Export|BundleCarriesExports)$
  # What runs on macOS and Windows. A window on macOS needs a graphics card, which the runners lack.
  PORTABLE_SUITES: >-
    ./cmd/... ./examples/... ./gpgpu ./gpgpu/array ./gpgpu/arrayio ./gpgpu/gpgputest ./image2d ./image3d ./legacyfs
    ./internal/driver/... ./internal/format/... ./internal/test/conformance

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # for the released commit, whose API must keep working
      - uses: actions/setup-go@v5
        with:
          go-version: 1.26.x
          check-latest: true
      - run: make test

  # Each of these takes long, and is not a part of `make test`.
  platforms:
    strategy:
      fail-fast: false
      matrix:
        target: [core41, wine, weakest]
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: 1.26.x
          check-latest: true
      - run: make ${{ matrix.target }} TESTFLAGS=-short

  macos:
    runs-on: macos-15
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: 1.26.x
          check-latest: true
      - run: go vet ./...
      - run: go run ./cmd/texel info
      - run: go test -short -timeout 50m -skip "$NEED_TRANSLATORS" ${{ env.PORTABLE_SUITES }}

  windows:
    runs-on: windows-2025
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: 1.26.x
          check-latest: true
      - run: go vet ./...
      - run: go build -o bin/ ./cmd/texel
      - name: Without a driver, the command says what to install
        run: |
          if bin/texel info >bin/info.txt 2>&1; then cat bin/info.txt; exit 1; fi
          grep opengl32.dll bin/info.txt
      - name: Install Mesa
        run: '"$CONDA/Scripts/conda.exe" create --yes --prefix bin/mesa --override-channels --channel conda-forge mesa-llvmpipe'
      # Windows prefers a DLL beside the program to its own, so the tests are built into Mesa's folder.
      - name: Test
        run: |
          mesa=$PWD/bin/mesa/Library/bin status=0
          for folder in $(go list -f '{{if or .TestGoFiles .XTestGoFiles}}{{.Dir}}{{end}}' ${{ env.PORTABLE_SUITES }}); do
            echo "$folder"
            (cd "$folder" && go test -c -o "$mesa/suite.exe" && "$mesa/suite.exe" -test.short -test.timeout 40m -test.skip "$NEED_TRANSLATORS") || status=1
          done
          exit $status
