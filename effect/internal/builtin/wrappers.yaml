# Programs that run other programs: wrappers, shells and interpreters.
commands:
  env:
    effect: read
    operands: command
    flags: {-u --unset: text, -i --ignore-environment: {}, -P: text, -C --chdir: dir, -S --split-string: command}
  sudo doas:
    effect: read
    operands: command
    flags: {-u --user -g --group -p --prompt -C -h -r -t -U: text, -D --chdir: dir, -e --edit: {operands: edit...}, -l --list: {operands: text...}}
  su runuser: {effect: run, flags: {-c --command: shell, -s -u -g: text}}
  timeout gtimeout: {effect: read, operands: text command, flags: {-s --signal -k --kill-after: text}}
  nice ionice: {effect: read, operands: command, flags: {-n --adjustment -c --class --classdata: text}}
  nohup setsid chronic unbuffer caffeinate busybox noglob cross-env: {effect: read, operands: command}
  stdbuf: {effect: read, operands: command, flags: {-i --input -o --output -e --error: text}}
  time gtime: {effect: read, operands: command, flags: {-f --format: text, -o --output: write}}
  taskset chrt: {effect: read, operands: text command}
  flock: {effect: read, operands: touch command, flags: {-w --timeout -E --conflict-exit-code: text, -c --command: shell}}
  strace ltrace: {effect: run, operands: command, flags: {-e -p -s -E -u -P -a -I -b: text, -o --output: write}}
  xvfb-run: {effect: run, operands: command, flags: {-s -n --server-args: text}}
  watch: {effect: read, operands: shell..., flags: {-n --interval -q --equexit: text}}
  script: {effect: read, operands: write command, flags: {-c --command: shell, -E -m -o: text, -B -I -O -T: write}}
  rtk:
    effect: read
    operands: command
    subcommands:
      proxy err test summary: {operands: command}
      read: {operands: read...}
      gain discover: read
  xargs parallel:
    effect: read
    operands: command
    flags:
      -n --max-args -L -P --max-procs -s --max-chars --process-slot-var -E -j --jobs: text
      -I -J: text
      -i --replace: "text?"
      -0 --null: {}
      -d --delimiter: text
      -a --arg-file: text
  make gmake:
    flags:
      -C --directory: dir
      -f --file --makefile: text
      -I -o -W --include-dir: text
      -n --dry-run --just-print --recon -q --question: {dry: true}

  sh bash zsh dash ksh ash: {operands: command, flags: {-o -O --rcfile --init-file: text}}
  python python2* python3* pypy pypy3 py:
    effect: read
    language: python
    operands: script
    flags: {-c: code, -m: command, -W -X: text, -V: {language: none}}
  json.tool: {effect: read, operands: read write, flags: {--indent: text}}
  node nodejs tsx ts-node:
    effect: read
    language: javascript
    operands: script
    flags:
      -e --eval: code
      -p --print -pe: code
      -r --require --import --loader --experimental-loader: {value: text, adds: run}
      --input-type -C --conditions --disable-warning --title --watch-path --unhandled-rejections --dns-result-order: text
      --env-file --env-file-if-exists: name
      --test: {effect: run, language: none, operands: name...}
      --run: package-script
      -c --check -v: {language: none, operands: name...}
    subcommands: {ace: {as: ace}}
  perl:
    effect: read
    language: perl
    operands: script read...
    flags:
      -e -E: code
      -I: text
      -M -m: {value: "text?", adds: run}
      -F: "text?"
      -i: {value: "text?", operands: script edit...}
      -v: {language: none}
  ruby:
    effect: read
    language: ruby
    operands: script read...
    flags:
      -e: code
      -I: text
      -r: {value: text, adds: run}
      -i: {value: "text?", operands: script edit...}
      -v -c: {language: none}

  dhf:
    effect: read
    flags: {--policy: read, --reason --ttl --next --skip --for --branch --session --phase --lane: text}
    # These are verbs because a flag with a value may stand before them.
    verbs:
      approve deny install uninstall hook: &person
        zone: protected
        detail: is a dhf command that only a person may run
        remedy: Ask the person to run it in their own terminal.
      phase lane: {verbs: {set clear: *person}}
      plan: {verbs: {clear: *person, freeze: read}}
      log: {verbs: {prune: *person}}
      report: {flags: {-o --output: write}}
      verify: read
      explain declare handoff resume status doctor policy help completion version: read
