version: "2"
run:
  allow-serial-runners: true
  build-tags: [slow]
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, forbidigo, gocritic, intrange, misspell, nilerr, revive, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    forbidigo:
      forbid:
        - pattern: '\.Skip(f|Now)?$'
          pkg: ^testing$
          msg: A test never skips. If it needs more than Go and git, give its file the build tag slow.
      analyze-types: true
    errcheck:
      # A failed write to the terminal has nowhere to be reported.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
