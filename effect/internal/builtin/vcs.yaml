# Version control other than git. Its state is not read, so a wholesale discard always counts as a loss.
commands:
  jj:
    effect: repo_write
    default: log
    flags: {-R --repository: dir, -r -m --message -T --template: text}
    subcommands:
      help version log status st diff show evolog root interdiff: read
      bookmark b op operation file config workspace tag: {subcommands: {list l log show get annotate: read}}
      git: {subcommands: {push: {effect: push, flags: {--dry-run: {dry: true}}}, fetch clone: network repo_write}}
  hg:
    effect: repo_write
    default: help
    flags: {-R --repository --cwd: dir, -m --message -r --rev: text}
    subcommands:
      help version log status st diff annotate blame summary id branches heads root files cat grep: read
      push: push
      pull clone: network repo_write
      incoming outgoing: network
      revert: {flags: {-C --no-backup: &discard {effect: destructive repo_write, detail: would discard uncommitted work}, -n --dry-run: {dry: true}}}
      update up checkout co goto: {flags: {-C --clean: *discard}}
      purge clean: {effect: destructive repo_write, detail: would delete untracked files, flags: {-p --print: {dry: true}}}
      strip: {flags: {--no-backup: *discard}}
  svn:
    effect: network repo_write
    default: help
    subcommands:
      help status st info diff di: read
      log ls list cat blame: network
      commit ci import: push
      revert: {effect: repo_write, flags: {-R --recursive: *discard}}
      cleanup: {effect: repo_write, flags: {--remove-unversioned --remove-ignored: *discard}}
  fossil bzr brz darcs pijul:
    effect: repo_write
    default: help
    flags: {--dry-run: {dry: true}}
    subcommands:
      help version status changes diff log timeline info whatsnew: read
      pull clone: network repo_write
      push sync: push
      clean clean-tree: *discard
  p4:
    effect: network repo_write
    flags: {-n: {dry: true}, -c -p -u: text}
    subcommands: {help: read, info opened changes describe diff: network, submit: push, revert clean: *discard, obliterate: destructive network}
  dvc:
    effect: run repo_write
    subcommands: {version status diff dag: read, pull fetch get import: network repo_write, push: push, gc destroy: {effect: destructive, detail: would delete stored versions of the data}}
