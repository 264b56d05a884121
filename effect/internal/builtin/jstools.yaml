# JavaScript's builders, test runners, linters and formatters. Most load a
# configuration that is code, so even checking is run.
commands:
  tsc vue-tsc tsgo:
    effect: run
    style: go
    flags:
      -p --project: text
      --outDir --declarationDir: mkdir
      --outFile: write
      --init: {effect: repo_write}
      -v --showConfig --listFilesOnly: {effect: read}
  eslint eslint_d oxlint stylelint standard xo tslint:
    effect: run
    flags:
      -c --config --ext --format -f --rule --max-warnings --ignore-pattern --ignore-path --cache-location --fix-type: text
      --parser --parser-options --plugin --global --cache-strategy --concurrency --flag: text
      --suppress-rule: {value: text, adds: repo_write}
      -o --output-file: write
      --fix: {operands: edit..., default: .}
      --init --suppress-all --prune-suppressions: {adds: repo_write}
      -v: {effect: read}
  prettier:
    effect: run
    operands: read...
    flags:
      --config --ignore-path --parser --plugin --log-level --loglevel --stdin-filepath --print-width --tab-width: text
      --trailing-comma --prose-wrap --end-of-line --cache-location: text
      --arrow-parens --quote-props --object-wrap --config-precedence --cache-strategy --range-start --range-end: text
      -w --write: {operands: edit...}
      -v: {effect: read}
  biome:
    effect: read
    flags:
      --config-path --reporter --max-diagnostics --diagnostic-level --only --skip --stdin-file-path: text
      --write --fix --apply --apply-unsafe: {operands: edit..., default: .}
    subcommands:
      check lint format ci: {operands: read...}
      init: repo_write
      migrate: {flags: {--write: {effect: repo_write}}}
      start stop lsp-proxy: run
  dprint: {effect: run, subcommands: {fmt: {operands: edit..., default: .}, init config: repo_write}}
  markdownlint markdownlint-cli2:
    effect: read
    operands: read...
    flags: {-c --config -i --ignore --disable --enable: text, -o --output: write, -f --fix: {operands: edit..., default: .}}
  knip: {effect: run, flags: {--fix: {adds: repo_write}}}
  jest vitest ava:
    effect: run
    flags:
      -t --testNamePattern -c --config: text
      --outputFile: write
      -u --update --updateSnapshot --update-snapshots: {adds: repo_write}
  playwright:
    effect: run
    flags: {-g --grep -c --config: text, -u --update-snapshots: {adds: repo_write}}
    subcommands:
      install install-deps: network run
      screenshot pdf: {operands: url write, flags: {-b --browser --device --viewport-size --wait-for-timeout --wait-for-selector: text}}
      open codegen: {operands: url}
  cypress: {effect: run, subcommands: {install: network run, version info: read}}
  c8 nyc: {effect: run, operands: command, flags: {-r --reporter -x --exclude -n --include: text}, subcommands: {report check-coverage: run}}
  vite: {effect: run, flags: {--outDir: mkdir}}
  esbuild: {effect: run, flags: {--outfile: write, --outdir: mkdir}}
  next: {effect: run, subcommands: {info: read, lint: {flags: {--fix: {adds: repo_write}}}}}
  astro nuxt nuxi: {effect: run, subcommands: {add init upgrade: network run repo_write}}
  ng angular nest nestjs:
    effect: run
    flags: {-d --dry-run: {dry: true}, --fix: {adds: repo_write}}
    subcommands: {version v info: read, generate g: run repo_write, new n add update: network run repo_write, deploy: release}
  expo: {effect: run, subcommands: {install prebuild: network run repo_write, publish: release}}
  tailwindcss postcss: {effect: run, flags: {-o --output: write}}
  shadcn shadcn-ui degit create-*: network run repo_write
  mkdirp: {effect: read, operands: mkdir...}
  shx: {effect: read, operands: command}
  concurrently:
    effect: read
    operands: shell shell shell shell shell shell
    flags: {-n --names -c --prefix-colors -p --prefix -s --success -m --max-processes: text}
  wait-on: {effect: read, flags: {-t --timeout -i --interval: text}}
  lighthouse: {effect: run, operands: url, flags: {--output-path: write, --output --preset --only-categories: text}}
  sass: {effect: run, operands: name write, flags: {-I --load-path -s --style: text}}
  terser uglifyjs cleancss: {effect: run, flags: {-o --output: write}}
  rollup: {effect: run, flags: {-o --file: write, -d --dir: mkdir}}
  webpack webpack-cli: {effect: run, flags: {-o --output-path: mkdir}}
