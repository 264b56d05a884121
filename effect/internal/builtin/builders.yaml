# Compilers, builders and package managers of other languages.
commands:
  cc c++ gcc g++ clang clang++ gcc-* g++-* clang-1* clang-2* ld as nvcc swiftc:
    effect: run
    flags:
      -o -MF: write
      -I -L -l -D -U -W -f -m -x -isystem -include: text
      -O -g -std: "text?"
      -dumpversion -dumpmachine: {effect: read}
  cmake:
    effect: run
    style: go
    flags: {-B --prefix: mkdir, -S -G: text}
    subcommands: # of -E
      rm: {as: rm}
      remove: {as: rm}
      remove_directory: {as: rm -r}
      copy copy_if_different: {as: cp}
      copy_directory: {as: cp -rT}
      rename: {as: mv -T}
      make_directory: {as: mkdir -p}
      create_symlink: {as: ln -sT}
      touch: {as: touch}
      cat: {as: cat}
      env: {as: env}
      echo capabilities: read
  gfortran flang tcc emcc em++ nasm yasm ghc ocamlopt ocamlc tinygo crystal wat2wasm wasm-opt: {effect: run, style: go, flags: {-o --output: write}}
  objcopy llvm-objcopy: {effect: read, operands: text... write, flags: {-O -I -j -R --add-section --only-section --remove-section: text}}
  pkg-config pkgconf llvm-config: read
  bazel bazelisk buck2: {effect: run, subcommands: {help version info query cquery aquery: read, fetch sync: network run}}
  just:
    effect: run
    flags:
      -l --list --summary --dump --json --groups -n --dry-run --variables: {effect: read}
      -s --show --usage --completions: {value: text, effect: read}
      -f --justfile: text
      -d --working-directory --shell --color --dotenv-filename -E --dotenv-path: text
      --set: text text
      -c --command: command
      --fmt --init: {effect: repo_write}
    operands: script # flags after a recipe are its own
  task:
    effect: run
    flags:
      -l --list -a --list-all --summary -n --dry: {effect: read}
      -i --init: {effect: repo_write}
      -d --dir: dir
      -t --taskfile: text
      -C --concurrency -I --interval -o --output --sort: text
  dotnet:
    effect: run
    flags: {--info --list-sdks --list-runtimes: {effect: read}, -o --output: mkdir}
    subcommands:
      help list: read
      restore tool workload: network run
      add: network repo_write
      new remove sln: {effect: repo_write, verbs: {list: read}}
      format: {effect: run repo_write, flags: {--verify-no-changes: {effect: run}}}
      nuget: {subcommands: {push delete: release}}
      ef:
        subcommands:
          database: {subcommands: {drop: &drop {effect: destructive, detail: would drop the database}, update: {subcommands: {"0": *drop}}}}
          migrations: {subcommands: {add remove: run repo_write}}
  mix:
    effect: run
    subcommands:
      help: read
      deps.get deps.update: network run repo_write
      format: {effect: repo_write, flags: {--check-formatted --dry-run: {effect: run}}}
      new phx.gen.* ecto.gen.*: run repo_write
      ecto.drop ecto.reset ash.reset ash.tear_down: *drop
      ecto.rollback: {flags: {--all: *drop}}
      do: {verbs: {"ecto.drop* ecto.reset*": *drop}}
      hex.publish hex.retire: {effect: release, flags: {--dry-run: {dry: true}}}
  dart flutter:
    effect: run
    subcommands:
      help analyze: read
      format: {effect: read, operands: edit..., flags: {-l --line-length -o --output: text, -o=none --output=none -o=show --output=show: {value: text, dry: true}}}
      fix: {flags: {--apply: {adds: repo_write}}}
      create: repo_write
      compile build: {flags: {-o --output: write}}
      pub: {subcommands: {get add remove upgrade: network repo_write, outdated: network, deps: read, publish: {effect: release, flags: {-n --dry-run: {dry: true}}}}}
  swift:
    effect: run
    subcommands:
      package: {subcommands: {resolve update: network repo_write, init: repo_write}}
      package-registry: {subcommands: {publish: {effect: release, flags: {--dry-run: {dry: true}}}}}
      "-": {language: other}
  xcodebuild: {effect: run, style: go, flags: {-version -list -showsdks -showBuildSettings: {effect: read}}}
  xcode-select: {effect: run, flags: {-p --print-path: {effect: read}}}
  zig: {effect: run, flags: {-p --prefix: mkdir}, subcommands: {version env targets: read, fmt: {effect: read, operands: edit..., flags: {--check: {operands: read...}}}}}
  cabal stack: {effect: run, subcommands: {update install: network run, upload: release}}
  jekyll: {effect: run, flags: {-d --destination: mkdir}}
  hugo: {effect: run, flags: {-d --destination: mkdir}, subcommands: {version env config list: read, new: repo_write, deploy: {effect: release, flags: {--dryRun: {dry: true}}}}}
