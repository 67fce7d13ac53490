version: "2"
run:
  tests: true
linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gocritic
    - gocyclo
    - lll
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  exclusions:
    rules:
      - linters: [lll]
        path: _test\.go # whose tables of boards read best on one line
  settings:
    depguard:
      rules:
        layers:
          files: ["**/internal/**", "!**/cmd/**", "!**/internal/puzzletest/**", "!$test"]
          deny:
            - pkg: github.com/npuzzle/npuzzle$
              desc: the root package imports the internal ones, and never the reverse
        cobra:
          files: ["!**/cmd/**"]
          deny:
            - pkg: github.com/spf13
              desc: only the command uses it
        test-helpers:
          files: ["!$test"]
          deny:
            - pkg: github.com/npuzzle/npuzzle/internal/puzzletest
              desc: it is for tests only
    lll:
      line-length: 120
      tab-width: 4
    gocyclo:
      min-complexity: 20
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
