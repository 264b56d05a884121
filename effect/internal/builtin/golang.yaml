# Go's toolchain, linters, formatters and generators.
commands:
  go:
    effect: run
    style: go
    default: help
    flags: {-C: dir}
    subcommands:
      help version doc: read
      list: {effect: read, flags: {-f -tags: text, -u -versions -retracted: {effect: network}, -toolexec: {value: text, adds: run}}}
      env:
        effect: read
        flags: {-w -u: {zone: outside, detail: would change Go's settings for every project, remedy: Set the variable for the one command instead.}}
        subcommands:
          GOCACHE: {prints: cache, env: {GOCACHE: name}}
          GOMODCACHE: {prints: cache, env: {GOMODCACHE: name}}
      build: {flags: {-o: write, -ldflags -gcflags -tags: text, -n: {dry: true}}}
      vet: {flags: {-fix: {adds: repo_write}}}
      clean: {flags: {-n: {dry: true}}}
      telemetry: {effect: read, subcommands: {on off local: {zone: outside, detail: would change Go's settings for every project}}}
      test:
        flags:
          -o -coverprofile -cpuprofile -memprofile -blockprofile -mutexprofile -trace: write
          -run -skip -bench -fuzz -ldflags -gcflags -tags: text
          -update: {adds: repo_write}
      generate: {effect: run repo_write, flags: {-n: {dry: true}}}
      fmt fix: {effect: repo_write, flags: {-n -diff: {dry: true}}}
      get: network repo_write
      install: network run
      run: {flags: {--help: {}}} # it is the program's, which runs
      mod:
        effect: repo_write
        subcommands:
          graph why verify: read
          download: network
          tidy vendor: {effect: network repo_write, flags: {-diff: {dry: true}}}
          edit: {flags: {-json -print: {effect: read}}}
      work: {effect: repo_write, subcommands: {edit: {flags: {-json -print: {effect: read}}}}}
      tool:
        operands: command
        subcommands:
          cover: {effect: read, operands: text..., flags: {-o: write, -func -html: read}}
          nm objdump buildid addr2line dist: {effect: read, operands: text...}
          pprof trace covdata compile link: {effect: run, operands: text..., flags: {-o -output: write}}
  gofmt gofumpt goimports golines:
    effect: read
    style: go
    operands: read...
    flags:
      -r -local -srcdir -lang -modpath -m -max-len -base-formatter: text
      -w -write-output: {operands: edit...}
  gci: {effect: read, flags: {-s --section: text}, subcommands: {write: {operands: edit...}}}
  golangci-lint:
    effect: run
    default: help
    flags: {-c --config: read}
    subcommands:
      help version linters formatters config: read
      run: {flags: {--fix: {adds: repo_write}}}
      fmt: {effect: repo_write, flags: {-d --diff --stdin: {effect: read}}}
      migrate: repo_write
      cache: {subcommands: {status: read}}
  staticcheck revive errcheck ineffassign deadcode gocyclo gocognit golint unparam nilaway benchstat: read
  gosec: {effect: read, style: go, flags: {-out: write}}
  govulncheck: network
  gotestsum: {effect: run, flags: {--junitfile --jsonfile: write}}
  gopls:
    effect: run
    style: go
    subcommands:
      version check definition references symbols workspace_symbol implementation call_hierarchy signature: read
      format imports rename codeaction: {effect: read, flags: {-w -write: {effect: repo_write}}}
  mockgen: {effect: run, style: go, flags: {-destination: write}}
  stringer mockery wire swag oapi-codegen controller-gen gqlgen: run repo_write
  sqlc: {effect: repo_write, default: help, subcommands: {help version compile diff: read, vet: run, push: release}}
  templ: {effect: repo_write, default: help, subcommands: {help version info: read}}
  goreleaser:
    effect: release
    flags:
      -f --config: read
      --snapshot --skip-publish: {effect: run}
      --skip: text
      --skip=**publish**: {value: text, effect: run}
      -v -h: {effect: read}
    subcommands: {help check healthcheck jsonschema: read, build: run, init: repo_write}
  ko:
    effect: release
    default: help
    subcommands:
      help version: read
      build publish resolve: {flags: {-L --local --push=false: {effect: run}}}
      delete: remote
  buf:
    effect: run
    default: help
    subcommands:
      help lint ls-files: read
      format: {effect: read, flags: {-w --write: {effect: repo_write}, -o --output: write}}
      generate: run repo_write
      dep mod: network repo_write
      push: release
  protoc: {effect: run, flags: {--go_out --go-grpc_out --python_out --java_out --cpp_out --js_out: mkdir, -o --descriptor_set_out: write}}
