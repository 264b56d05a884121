# Linters and formatters that belong to no one language.
commands:
  shellcheck hadolint actionlint yamllint jsonlint checkmake editorconfig-checker kubeconform kube-linter: read
  cppcheck: {effect: read, flags: {--output-file: write}}
  vale: {effect: read, subcommands: {sync: network repo_write}}
  shfmt:
    effect: read
    style: go
    operands: read...
    flags: {-i --indent -ln --language-dialect --filename: text, -w --write: {operands: edit...}}
  clang-format clang-format-*: {effect: read, style: go, operands: read..., flags: {-i: {operands: edit...}, -n --dry-run: {dry: true}}}
  clang-tidy swiftlint tflint zizmor: {effect: run, style: go, flags: {-fix -fix-errors: {adds: repo_write}}}
  stylua yamlfmt mdformat nixfmt alejandra buildifier swiftformat:
    effect: read
    style: go
    operands: edit...
    flags: {-c --check --lint --dry --dryrun --mode=check --mode=diff: {dry: true}, --conf --config --config-path --wrap: text}
  taplo: {effect: read, subcommands: {fmt format: {operands: edit..., default: ., flags: {--check: {dry: true}, -c --config -o --option: text}}}}
  rumdl:
    effect: read
    flags: {-c --config -d --disable -e --enable --exclude: text, --check --diff: {dry: true}}
    subcommands: {check: {flags: {-f --fix: {operands: edit..., default: .}}}, fmt: {operands: edit..., default: .}, init: repo_write}
  typos codespell: {effect: read, flags: {-w --write-changes: {effect: repo_write}}}
  sqlfluff: {effect: read, flags: {-d --dialect: text}, subcommands: {fix format: {operands: edit..., default: .}}}
  sg: {effect: run, flags: {-p --pattern: {value: text, effect: read}, -U --update-all -i --interactive: {effect: repo_write}}, subcommands: {scan: read}} # also Linux's "switch group"
  ast-grep:
    effect: read
    flags:
      -p --pattern -r --rewrite -l --lang -c --config --rule --inline-rules --globs --selector: text
      -U --update-all -i --interactive: {effect: repo_write}
    subcommands: {new: repo_write, lsp: run}
  semgrep: {effect: run, flags: {-a --autofix: {adds: repo_write}, -o --output: write}}
  trivy grype osv-scanner snyk lychee: {effect: network run, flags: {--output: write}}
  ctags: {effect: repo_write, flags: {-f -o: {value: write, effect: read}, -x: {effect: read}}}
