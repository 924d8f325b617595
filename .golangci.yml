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
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
