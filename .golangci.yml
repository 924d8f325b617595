version: "2"
run:
  tests: true
  allow-parallel-runners: true
linters:
  default: standard
  enable:
    - errorlint
    - gocognit
    - misspell
    - nilerr
    - revive
    - unconvert
    - usetesting
  settings:
    gocognit:
      min-complexity: 35
    revive:
      rules:
        - name: exported
          arguments: [disable-stuttering-check]
        - name: package-comments
        - name: unused-parameter
        - name: indent-error-flow
        - name: error-return
        - name: context-as-argument
    staticcheck:
      dot-import-whitelist:
        - github.com/texel/texel/internal/test/testgl
  exclusions:
    rules:
      # Examples close their device as a user would.
      - path: example_test\.go$|arraymat_test\.go$
        linters: [errcheck]
        source: defer dev\.Close\(\)
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
