# JavaScript's package managers and runtimes. Its other tools are in jstools.yaml.
commands:
  npm:
    effect: run
    default: help
    flags:
      -C --prefix: dir
      -w --workspace: package
      -ws --ws --workspaces: {implies: {package: all}}
      --registry --loglevel --cache --userconfig --tag --otp --access --omit --include: text
      --dry-run -h: {dry: true}
    subcommands:
      help ls list ll la root prefix bin explain why query fund sbom help-search: read
      completion: {effect: read, prints: setup}
      view info show v search find s se outdated whoami ping doctor diff docs home repo bugs issues stars find-dupes: network
      audit: {effect: network, subcommands: {fix: network run repo_write}}
      ci ic clean-install install-clean install-ci-test clean-install-test cit sit: network run
      install i in add install-test it update u up upgrade dedupe ddp: &install
        effect: network run repo_write
        flags: {-g --global: {effect: network run}}
      uninstall un remove rm r unlink prune: &remove {effect: repo_write, flags: {-g --global: {effect: run}}}
      init: {effect: repo_write, subcommands: {"**": network run repo_write}}
      create: &create network run repo_write
      version: &version
        effect: read
        flags: {--dry-run: {}} # it is accepted, and ignored
        subcommands: {"*": repo_write}
      shrinkwrap approve-scripts deny-scripts: repo_write
      pkg: {effect: repo_write, subcommands: {get: read}}
      pack: &pack {effect: run repo_write, flags: {--pack-destination: {value: mkdir, effect: run}}}
      run run-script rum urn: &script {effect: read, operands: package-script}
      test t tst: &test {implies: {package-script: test}}
      start: &start {implies: {package-script: start}}
      stop: {implies: {package-script: stop}}
      restart: {implies: {package-script: restart}}
      exec x: &npx
        effect: read
        operands: command
        flags:
          -p --package --registry --cache --loglevel --node-options: text
          -w --workspace: package
          -c --call: shell
          -y --yes: {adds: network}
      config c: &config
        effect: read
        subcommands:
          set delete rm unset edit fix:
            zone: outside
            detail: would change the package manager's settings for every project
            remedy: Pass the setting as a flag, or put it in the project's own configuration.
            flags: {--location: text, --location=project: {value: text, effect: repo_write}}
          get: {verbs: {"**_authToken **_auth **_password **npmAuthToken": {prints: token}, cache cacheFolder cache-folder store-dir: {prints: cache}}}
      get: {as: npm config get}
      set: {as: npm config set}
      cache: {subcommands: {ls verify: read}}
      login adduser logout: &login {effect: network, zone: outside, detail: would change the registry login for every project}
      token: {effect: network, subcommands: {create: {effect: release, prints: token}, revoke: release}}
      publish: &publish {effect: release, detail: would publish a package}
      deprecate undeprecate: release
      stage: {effect: network, subcommands: {publish approve: *publish, reject: release}}
      trust profile: {effect: release, subcommands: {list get: network}}
      explore: {operands: text shell...}
      unpublish: &unpublish {effect: destructive network, detail: would remove a published package for good, remedy: Deprecate the version instead.}
      dist-tag dist-tags owner author access team org: &registry
        effect: network
        flags: {--dry-run: {}} # it is accepted, and ignored
        subcommands: {add rm remove set grant revoke create destroy: release}
  npx bunx: *npx
  pnpx: &dlx {effect: network, operands: command, flags: {-p --package --allow-build: text}}

  pnpm:
    effect: read
    operands: package-script
    flags:
      -C --dir --prefix: dir
      -F --filter --filter-prod: package
      -r --recursive -w --workspace-root: {implies: {package: all}}
      --reporter --loglevel --registry --workspace-concurrency --resume-from --test-pattern --changed-files-ignore-pattern --tag --access --otp: text
      --dry-run -h: {dry: true}
    subcommands:
      help ls list ll la why root bin licenses: read
      view info show search outdated whoami ping: network
      audit: {effect: network, flags: {--fix: {adds: repo_write}}}
      install i:
        effect: network run repo_write
        flags: {--frozen-lockfile -g --global: {effect: network run}}
      add update up upgrade dedupe import: *install
      fetch env self-update: network run
      remove rm uninstall un unlink prune: *remove
      init link ln patch-commit patch-remove approve-builds: repo_write
      create: *create
      version: *version
      pack: *pack
      rebuild rb patch deploy: run
      store: {effect: run, subcommands: {path: {effect: read, prints: cache}, status: read}}
      setup: {zone: persistence, detail: would edit the shell profile}
      run run-script: *script
      test t: {effect: run, implies: {package-script: test}}
      start: {effect: run, implies: {package-script: start}}
      exec: {operands: command, flags: {-c --shell-mode: {operands: shell...}}}
      dlx: *dlx
      config c: *config
      login adduser logout: *login
      publish: *publish
      deprecate: release
      unpublish: *unpublish
      dist-tag owner access: *registry

  yarn yarnpkg:
    effect: read
    operands: package-script
    default: install
    flags:
      --cwd: dir
      --registry --tag --access --otp --cache-folder --modules-folder --global-folder --link-folder --mutex --network-timeout: text
      --network-concurrency --proxy --https-proxy --use-yarnrc: text
      -v -h: {effect: read}
    subcommands:
      help list why bin licenses versions explain: read
      info outdated audit: network
      install:
        effect: network run repo_write
        flags: {--frozen-lockfile --immutable --pure-lockfile: {effect: network run}}
      add up upgrade upgrade-interactive dedupe set plugin policies: *install
      global: {effect: network run, subcommands: {list bin dir: read}}
      remove unlink: *remove
      init link version patch-commit import autoclean unplug: repo_write
      create: *create
      pack: *pack
      cache: {effect: run, subcommands: {dir: {effect: read, prints: cache}, list: read}}
      rebuild check: run
      run: *script
      exec: {operands: command}
      node: {as: node}
      dlx: *dlx
      workspace: {effect: run, operands: package text..., verbs: {publish: *publish, add remove: *install}}
      workspaces: {effect: run, subcommands: {list info: read, focus: network run}, verbs: {publish: *publish}}
      config: *config
      login logout: *login
      publish: *publish
      tag owner team access: *registry
      npm:
        effect: network
        flags: {-n --dry-run: {dry: true}} # only here: Yarn 1 ignores it and publishes
        subcommands: {publish: *publish, tag: *registry, login logout: *login}

  bun:
    effect: read
    language: javascript
    operands: package-script
    flags:
      --cwd: dir
      -F --filter: package
      -e --eval: code
      -p --print: code
      -v --revision: {language: none}
      --env-file: name
      --workspaces: {implies: {package: all}}
      -r --preload --require --import -c --config -d --define --port --conditions --shell --elide-lines --tsconfig-override --title: text
      --dry-run: {dry: true}
    subcommands:
      help why: read
      info outdated audit: network
      install i ci:
        effect: network run repo_write
        flags: {--frozen-lockfile -g --global: {effect: network run}, -p -d: {}}
      add a update dedupe: {effect: network run repo_write, flags: {-g --global: {effect: network run}, -p -d -e: {}}}
      remove rm unlink prune: *remove
      init link patch: repo_write
      create c: *create
      upgrade: network run
      pm:
        effect: run
        subcommands:
          cache: {effect: read, prints: cache, subcommands: {rm: run}}
          ls bin hash* why licenses untrusted default-trusted: read
          view whoami diff: network
          pack: *pack
          version: *version
          pkg migrate: {effect: repo_write, subcommands: {get: read}}
      # A script of the same name runs in place of these two.
      fmt: {effect: repo_write, implies: {package-script: fmt}, flags: {-c --check: {effect: read}}}
      lint: {implies: {package-script: lint}, flags: {--fix: {adds: repo_write}}}
      run: {operands: package-script}
      exec: {operands: shell}
      x: *npx
      test: {effect: run, flags: {-u --update-snapshots: {adds: repo_write}}}
      build: {effect: run, flags: {--outdir: mkdir, --outfile: write, -e: text}}
      repl: run
      publish: *publish

  deno:
    effect: run
    flags: {-V -v: {effect: read}, --env-file: "name?", -c --config: text, --dry-run: {dry: true}}
    subcommands:
      help info types why: read
      doc: {effect: read, flags: {--html: {adds: repo_write}}}
      eval: {effect: read, language: javascript, operands: code, flags: {-p --print: {}}}
      task: {operands: script, flags: {--cwd: dir, -f --filter: package, --eval: {operands: shell}}}
      run:
        language: javascript
        operands: script
        subcommands: {"http://** https://**": {effect: network dynamic_exec, detail: would run a script straight from the network}}
      lint: {effect: read, flags: {--fix: {effect: repo_write}}}
      fmt: {effect: read, operands: edit..., default: ., flags: {--check: {operands: read...}, --ext --line-width --indent-width --prose-wrap: text}}
      add install i update: *install
      cache ci outdated upgrade: network run
      init remove bump-version approve-scripts: repo_write
      compile bundle: {flags: {-o --output: write}}
      publish deploy: release
  vite-node esno babel-node: {effect: run, language: javascript, operands: script, flags: {-e --eval: code, --env-file: name, -r --require --import -P --project --tsconfig: text}}
  corepack:
    effect: run
    subcommands:
      prepare install: network run
      use up: network run repo_write
      pnpm: {as: pnpm}
      yarn: {as: yarn}
      npm: {as: npm}

  turbo: {effect: run, subcommands: {ls info query: read, gen generate prune: run repo_write}, flags: {--dry --dry-run: {dry: true}}}
  nx:
    effect: run
    flags: {--dry-run -d: {dry: true}}
    subcommands:
      show list report: read
      generate g format format:write migrate: run repo_write
      add init: network run repo_write
      release: {effect: release, subcommands: {version plan: repo_write}}
      deploy publish: release
      run: {subcommands: {"**:deploy **:deploy:* **:publish": release}}
  lerna:
    effect: run
    subcommands:
      ls list changed diff info: read
      publish: *publish
      version: {effect: push repo_write, flags: {--no-push --no-git-tag-version: {effect: repo_write}}}
  changeset changesets: {effect: repo_write, subcommands: {status: read, publish: *publish}}
  vsce ovsx: {effect: run, subcommands: {ls: read, show search: network, package: run repo_write, publish: *publish, unpublish: *unpublish}}
  jsr: {effect: network repo_write, flags: {--dry-run: {dry: true}}, subcommands: {publish: *publish}}
  ncu npm-check-updates: {effect: network, flags: {-u --upgrade: {adds: repo_write}}}
