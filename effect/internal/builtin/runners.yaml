# Version managers, and programs that start another.
commands:
  mise rtx:
    effect: run
    default: help
    flags:
      -C --cd: dir
      -E --env -j --jobs: text
      -h: {dry: true}
    subcommands:
      help version v ls list current which where bin-paths registry doctor dr tool search: read
      activate hook-env env e completion: {effect: read, prints: setup, flags: {-s --shell: text}}
      ls-remote latest outdated: network
      install i upgrade up self-update test-tool: {effect: network run, flags: {-n --dry-run: {dry: true}}}
      use u: {effect: network run repo_write, flags: {-g --global: {effect: network run, zone: outside, detail: would change the user's default tools}}}
      unuse set unset fmt lock: repo_write
      tasks task t config cfg settings plugins plugin p alias backends:
        effect: read
        subcommands: {run r: run, add edit set unset generate: repo_write, install i update uninstall: network run, ls-remote: network}
      # Tools to use come first, as in: mise exec node@20 -- node app.js
      exec x:
        effect: read
        flags: {-c --command: shell}
        operands: text... command
      github: {subcommands: {token: {effect: read, prints: token}}}
      implode: {zone: outside, detail: would remove mise and all its tools}
  asdf:
    effect: run
    default: help
    subcommands:
      help version info current which where list: read
      latest: network
      install: network run
      plugin: {effect: network run, subcommands: {list: read}}
      local set: repo_write
      exec: {effect: read, operands: command}
  pyenv rbenv nodenv goenv jenv:
    effect: run
    default: help
    subcommands:
      help version versions version-name which whence root prefix shims commands: read
      init virtualenv-init: {effect: read, prints: setup}
      install: {effect: network run, flags: {-l --list: {effect: read}}}
      local: {effect: read, subcommands: {"*": repo_write}}
      global: {effect: read, subcommands: {"*": {zone: outside, detail: would change the user's default version}}}
      exec: {effect: read, operands: command}
  nvm fnm volta sdk rvm:
    effect: run
    default: help
    subcommands:
      help ls list current which version use home: read
      env: {effect: read, prints: setup}
      ls-remote list-remote: network
      install i: network run
      pin: network repo_write
  opam: {effect: run, subcommands: {env: {effect: read, prints: setup}, list show: read, install update upgrade: network run, publish: release}}
  dircolors: {effect: read, prints: setup}
  direnv:
    effect: run
    subcommands:
      status version: read
      hook export: {effect: read, prints: setup}
      exec: {operands: text command}
  starship zoxide atuin: {effect: run, subcommands: {init: {effect: read, prints: setup}, query: read}}
  devbox flox: {effect: run, subcommands: {shellenv activate: {prints: setup}, add install update: network run repo_write, list: read}}
  nix:
    effect: network run
    default: help
    flags: {-c --command: command}
    subcommands:
      help path-info why-depends: read
      develop shell build run eval: run
      fmt: run repo_write
      flake: {subcommands: {update lock init: network repo_write, check show metadata: run}}
  nix-shell: {effect: run, flags: {--run --command: shell}}
  dotenv dotenvx:
    effect: read
    operands: command
    flags: {-e -f --env-file --file: name, -v -c: text, -p: variable}
    subcommands:
      run: {operands: command}
      get list keypair decrypt: {prints: token}
      set unset encrypt: repo_write
  xcrun: {effect: read, style: go, operands: command, flags: {--sdk --toolchain -f --find: text}}
  hyperfine:
    effect: run
    operands: shell shell shell shell
    flags:
      -w --warmup -r --runs -m --min-runs -M --max-runs -n --command-name -S --shell: text
      -L --parameter-list: text text
      -p --prepare -s --setup -c --cleanup: shell
      --export-json --export-csv --export-markdown: write
  valgrind: {effect: run, operands: command}
  watchexec: {effect: read, operands: shell..., flags: {-e --exts -w --watch -i --ignore -f --filter: text}}
  entr: {effect: read, operands: command, flags: {-s: {operands: shell}}}
  tmux:
    effect: run
    flags: {-L -S -f -t: text, -V: {effect: read}}
    subcommands:
      ls list-* lsw lsp has has-session capture-pane capturep display display-message show show-options show-buffer info: read
      new new-session new-window neww split-window splitw respawn-pane respawnp respawn-window respawnw run-shell run: {operands: shell..., flags: {-s -n -x -y -e -F -l: text, -c: dir}}
      send-keys send: {flags: {-N -c: text}}
  screen: {effect: run, style: go, operands: command, flags: {-S -dmS -r -p -X: text, -ls -list: {effect: read}}}
  fvm: {effect: network run, subcommands: {list: read, flutter: {as: flutter}, dart: {as: dart}}}
