# Ruby's package managers, task runners and linters.
commands:
  gem:
    effect: run
    default: help
    subcommands:
      help env environment which contents specification dependency: read
      list info: {effect: read, flags: {-r --remote: {effect: network}}}
      search outdated: network
      install i update: network run
      fetch: network repo_write
      build unpack: run repo_write
      push: {effect: release, detail: would publish a gem}
      yank: release
      owner: {effect: network, flags: {-a --add -r --remove: {value: text, effect: release}}}
  bundle bundler:
    effect: run
    default: install
    flags: {-v -h: {effect: read}, --gemfile: text}
    subcommands:
      help version list show info check platform env: read
      outdated: network
      install: {effect: network run repo_write, flags: {--local --frozen --deployment: {effect: network run}}}
      update add lock cache package: network run repo_write
      remove init binstubs gem: repo_write
      config:
        effect: read
        subcommands:
          list get: read
          set unset: &configure
            effect: repo_write
            flags: {--global: {effect: read, zone: outside, detail: would change Bundler's settings for every project}}
          "**": {subcommands: {"**": *configure}} # a name and a value
      exec e: {effect: read, operands: command}
  rails rake:
    effect: run
    flags:
      -e --environment: text
      -n --dry-run --pretend: {dry: true}
    env: {DATABASE_URL: host}
    subcommands:
      generate g destroy d: run repo_write
      new: network run repo_write
      runner r test t: {flags: {-n --name: text}}
    verbs:
      db:drop db:drop:* db:reset db:reset:* db:purge db:purge:* db:truncate_all db:migrate:reset db:schema:load db:structure:load db:seed:replant:
        effect: destructive
        detail: would drop the data in the database
        remedy: Run db:migrate, or db:test:prepare for the test database.
      credentials:show secrets:show: {prints: token}
      release: release
  rubocop standardrb:
    effect: run
    flags:
      -c --config -f --format --only --except -r --require: text
      -o --out: write
      -a -A -x --autocorrect --autocorrect-all --auto-correct --auto-correct-all --fix --fix-layout: {operands: edit..., default: .}
      --auto-gen-config: {adds: repo_write}
  rspec brakeman: {effect: run, flags: {-e --example: text, -o --out --output: write}}
  pod:
    effect: run
    subcommands:
      install update: network run repo_write
      search outdated: network
      trunk repo: {effect: network, subcommands: {push delete deprecate: release}}
  fastlane: {effect: run, verbs: {deliver pilot supply release deploy beta upload_to_*: release}}
  cap: {effect: remote, flags: {-T --tasks -n --dry-run: {dry: true}}, verbs: {deploy deploy:rollback: release}, subcommands: {sync copy add init update: run repo_write, run open build ls doctor: run}}
