# Rust's toolchain.
commands:
  cargo cross:
    effect: run
    default: help
    flags:
      -C: dir
      -p --package --manifest-path --config --color -Z -F --features --target --profile -j --jobs --registry: text
      --target-dir: mkdir
      --explain: {value: text, effect: read}
      --dry-run -h: {dry: true}
    subcommands:
      help version tree metadata locate-project pkgid read-manifest verify-project report config machete: read
      search info fetch outdated: network
      audit deny: {effect: run, subcommands: {fix init: run repo_write}}
      fmt: {effect: repo_write, flags: {--check: {effect: read}}, verbs: {--check: read}} # also after --
      sort: {effect: repo_write, flags: {-c --check: {effect: read}}}
      clippy: {flags: {--fix: {adds: repo_write}}}
      fix: run repo_write
      add update upgrade generate-lockfile vendor generate: {effect: network repo_write, flags: {--offline: {effect: repo_write}}}
      remove rm set-version: repo_write
      new init: {effect: read, operands: mkdir, default: ., flags: {--name --vcs --edition: text}}
      install binstall: {effect: network run, flags: {--root: mkdir, --list: {effect: read}}}
      insta: {subcommands: {accept approve review: repo_write}, flags: {--accept: {adds: repo_write}}}
      publish: {effect: release, detail: would publish a crate, flags: {-n: {dry: true}}}
      yank: release
      owner: {effect: network, flags: {-a --add -r --remove: {value: text, effect: release}}}
      release: {flags: {-x --execute: {effect: release}}}
      smart-release: {flags: {-e --execute: {effect: release}}}
      workspaces ws lambda shuttle: {subcommands: {publish deploy: release}}
      login logout: {effect: read, zone: outside, detail: would change the registry login for every project}
      sqlx: {as: sqlx}
      +*: {as: cargo}
  rustc:
    effect: run
    flags:
      -o: write
      --out-dir: mkdir
      -V: {effect: read}
      --print --explain: {value: text, effect: read}
  rustfmt:
    effect: read
    operands: edit...
    flags:
      --edition --style-edition --file-lines --config --config-path --color --emit --print-config: text
      --check: {operands: read...}
      --emit=stdout: {value: text, operands: read...}
  rustup:
    effect: network run
    default: help
    subcommands:
      help show which doc: read
      check: network
      completions: {effect: read, prints: setup}
      default: {effect: read, subcommands: {"*": network run}}
      toolchain target component override: {subcommands: {list: read}}
      run: {effect: read, operands: text command}
  wasm-pack: {effect: run, subcommands: {publish: release, new: network repo_write}}
  release-plz: {effect: network repo_write, flags: {--dry-run: {dry: true}}, subcommands: {release: release, release-pr: push}}
