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
        # Each folder of internal/ imports only those that come after it; see docs/architecture.md.
        optimal:
          files: ["**/internal/optimal/**", "!$test"]
          list-mode: lax
          deny: &internal [{pkg: github.com/npuzzle/npuzzle/internal/}]
          allow:
            - github.com/npuzzle/npuzzle/internal/optimal
            - github.com/npuzzle/npuzzle/internal/beam
            - github.com/npuzzle/npuzzle/internal/textbook
            - github.com/npuzzle/npuzzle/internal/pdb
            - github.com/npuzzle/npuzzle/internal/closedlist
            - github.com/npuzzle/npuzzle/internal/job
            - github.com/npuzzle/npuzzle/internal/grid
        beam:
          files: ["**/internal/beam/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow:
            - github.com/npuzzle/npuzzle/internal/beam
            - github.com/npuzzle/npuzzle/internal/textbook
            - github.com/npuzzle/npuzzle/internal/pdb
            - github.com/npuzzle/npuzzle/internal/closedlist
            - github.com/npuzzle/npuzzle/internal/job
            - github.com/npuzzle/npuzzle/internal/grid
        textbook:
          files: ["**/internal/textbook/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow:
            - github.com/npuzzle/npuzzle/internal/textbook
            - github.com/npuzzle/npuzzle/internal/pdb
            - github.com/npuzzle/npuzzle/internal/closedlist
            - github.com/npuzzle/npuzzle/internal/job
            - github.com/npuzzle/npuzzle/internal/grid
        pdb:
          files: ["**/internal/pdb/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow:
            - github.com/npuzzle/npuzzle/internal/pdb
            - github.com/npuzzle/npuzzle/internal/closedlist
            - github.com/npuzzle/npuzzle/internal/job
            - github.com/npuzzle/npuzzle/internal/grid
        text:
          files: ["**/internal/text/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow:
            - github.com/npuzzle/npuzzle/internal/text
            - github.com/npuzzle/npuzzle/internal/grid
        closedlist:
          files: ["**/internal/closedlist/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow:
            - github.com/npuzzle/npuzzle/internal/closedlist
            - github.com/npuzzle/npuzzle/internal/job
            - github.com/npuzzle/npuzzle/internal/grid
        job:
          files: ["**/internal/job/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow:
            - github.com/npuzzle/npuzzle/internal/job
            - github.com/npuzzle/npuzzle/internal/grid
        grid:
          files: ["**/internal/grid/**", "!$test"]
          list-mode: lax
          deny: *internal
          allow:
            - github.com/npuzzle/npuzzle/internal/grid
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
