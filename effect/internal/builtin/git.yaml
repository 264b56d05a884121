# Git. "git-log" describes "git log". Package gitcmd adds what depends on the repository's state.
commands:
  git:
    effect: read
    operands: command
    flags: {-C: dir, -c: text, --git-dir: text, --work-tree: text, --namespace --config-env: text}

  ? git-status git-describe git-rev-parse git-ls-files git-ls-tree git-cat-file git-show-ref
    git-show-branch git-for-each-ref git-merge-base git-merge-tree git-name-rev git-cherry git-count-objects git-check-ignore git-check-attr
    git-check-ref-format git-check-mailmap git-verify-commit git-verify-tag git-verify-pack git-var git-help git-version git-patch-id
    git-stripspace git-column git-fmt-merge-msg git-get-tar-commit-id git-show-index git-symbolic-ref
  : read
  git-log git-show git-whatchanged git-range-diff git-diff-tree git-diff-index git-diff-files:
    effect: read
    flags: {--output: write, --ext-diff: {adds: run}, -S -G -L -n --grep --author: text}
  git-shortlog git-rev-list git-blame git-annotate git-fast-export: {effect: read, flags: {--output --export-marks: write}}
  git-diff: {effect: read, flags: {--output: write, --ext-diff: {adds: run}, -S -G: text, --no-index: {operands: read...}}}
  git-grep:
    effect: read
    flags: {-e -A -B -C -m: text, -f: read, -O --open-files-in-pager: {value: "text?", adds: run}, --no-index --untracked: {operands: text read...}}
  git-fsck: {effect: read, flags: {--lost-found: {effect: repo_write}}}
  git-hash-object: {effect: read, operands: name..., flags: {-w: {effect: repo_write, operands: read...}, -t: text}}
  git-interpret-trailers: {effect: read, operands: read..., flags: {--in-place: {operands: edit...}, --trailer: text}}
  git-archive: {effect: read, flags: {-o --output: write, --remote: {value: text, adds: network}, --format --prefix: text}}
  git-format-patch: {effect: repo_write, flags: {--stdout: {effect: read}, -o --output-directory: {value: mkdir, effect: read}}}
  git-bundle: {effect: read, subcommands: {create: {operands: write text...}, unbundle: repo_write}}

  ? git-merge git-cherry-pick git-revert git-am git-gc git-repack git-pack-refs git-update-index git-update-ref git-write-tree git-commit-tree
    git-mktree git-mktag git-fast-import git-absorb
  : {effect: repo_write, flags: {-m --message: text}}
  git-rerere: {effect: repo_write, subcommands: {status diff remaining: read}}
  git-replace: {effect: repo_write, default: --list, flags: {-l --list: {effect: read}, --format: text}}
  git-commit-graph git-multi-pack-index: {effect: repo_write, flags: {--object-dir: text}, subcommands: {verify: read}}
  git-prune git-prune-packed: {effect: repo_write, flags: {-n --dry-run: {dry: true}}}
  git-merge-file: {effect: read, operands: edit read read, flags: {-p --stdout: {operands: read...}, -L: text}}
  git-add git-stage:
    effect: repo_write
    style: gnu
    flags: {-n --dry-run: {dry: true}, -f --force: {}, -u --update: {}, -p --patch -i --interactive -N --intent-to-add: {}}
  git-commit:
    effect: repo_write
    style: gnu
    env: &editor {GIT_EDITOR GIT_SEQUENCE_EDITOR: shell}
    flags:
      -m --message -c -C --author --date --fixup --squash --trailer --cleanup: text
      -F --file -t --template: read
      -S -u: "text?"
      -a --all: {}
      -n --no-verify: {}
      --dry-run: {dry: true}
  git-rebase: {effect: repo_write, env: *editor, flags: {-x --exec: shell, --onto -s -X: text, --show-current-patch: {effect: read}}}
  git-filter-branch: {effect: repo_write run}
  git-difftool git-mergetool git-gui git-hook git-daemon git-instaweb: run
  git-apply:
    effect: read
    language: patch
    operands: script...
    flags:
      --check --stat --numstat --summary: {language: none, operands: read...}
      --apply --index --3way: {language: patch}
      -R --reverse: {}
      --cached: {effect: repo_write, language: none, operands: read...}
      -p -C --directory --exclude --include --whitespace: text
  git-mv: {effect: read, operands: move... target, flags: {-n --dry-run: {dry: true}}}
  git-rm: {effect: repo_write, style: gnu, flags: {-n --dry-run: {dry: true}, -f --force: {}, --cached: {}}}
  git-branch:
    effect: read
    style: gnu
    flags:
      -d -D --delete -c -C --copy --unset-upstream --edit-description: {effect: repo_write}
      -m -M --move: {effect: repo_write}
      -u --set-upstream-to: {value: text, effect: repo_write}
      -l --list -a --all -r --remotes --contains --no-contains --merged --no-merged --points-at: {}
      --sort --format: text
  git-tag:
    effect: read
    style: gnu
    flags:
      -l --list -n -v --verify --contains --no-contains --merged --no-merged --points-at: {}
      -m --message -u --sort --format: text
      -F --file: read
  git-checkout:
    effect: repo_write
    style: gnu
    flags:
      -b -B --orphan: text
      -f --force: {}
      --ours --theirs -m --merge -p --patch: {}
      -d --detach: {}
      -t --track: "text?"
      --pathspec-from-file: text
  git-switch:
    effect: repo_write
    style: gnu
    flags: {-c --create -C --force-create --orphan: text, -f --force --discard-changes: {}, -d --detach: {}, -t --track: "text?"}
  git-restore:
    effect: repo_write
    style: gnu
    flags: {-s --source: text, -S --staged: {}, -W --worktree: {}, --ours --theirs -m --merge -p --patch: {}, --pathspec-from-file: text}
  git-reset: {effect: repo_write, style: gnu, flags: {--hard: {}}}
  git-read-tree: {effect: repo_write, flags: {-n --dry-run: {dry: true}}}
  git-checkout-index: {effect: repo_write, flags: {-f --force: {}, -a --all: {}, --prefix: text}}
  git-clean:
    effect: repo_write
    style: gnu
    flags: {-n --dry-run: {dry: true}, -f --force: {}, -e --exclude: text}
  git-stash:
    effect: repo_write
    style: gnu
    flags: {-m --message: text, -u --include-untracked: {}, -a --all: {}, -p --patch -S --staged: {}}
    subcommands:
      list show: {effect: read, flags: {--output: write}}
      push: repo_write
      save: repo_write
      pop branch: repo_write
      apply: repo_write
      drop: repo_write
      clear: repo_write
      create store: repo_write
  git-worktree:
    effect: repo_write
    style: gnu
    flags: {-n --dry-run: {dry: true}, -f --force: {}, -b -B: text, --reason: text}
    subcommands: {list: read, add: repo_write, remove: repo_write, move: repo_write}
  git-reflog:
    effect: read
    flags: {--output: write}
    subcommands:
      expire delete drop:
        effect: repo_write
        flags:
          -n --dry-run: {dry: true}
          --expire --expire-unreachable: text
          --expire=now --expire=all:
            value: text
            effect: destructive repo_write
            detail: would drop the stashes, and the only record of commits that no branch holds
            remedy: Leave the reflog to expire by itself.
  git-notes: {effect: repo_write, default: list, subcommands: {list show get-ref: read}, flags: {-m --ref: text, -F: read}}
  git-sparse-checkout: {effect: repo_write, subcommands: {list check-rules: read}}
  git-bisect: {effect: repo_write, subcommands: {log view visualize terms: read, run: {operands: command}}}
  git-maintenance:
    effect: repo_write
    subcommands:
      start register: {zone: persistence, detail: would schedule git to run in the background}
  git-config:
    effect: read
    style: gnu
    flags:
      --get --get-all --get-regexp --get-urlmatch --get-color --get-colorbool -l --list: {}
      --unset --unset-all --remove-section --rename-section: {}
      -e --edit: {}
      --global --system: {}
      -f --file: text
      --type --default --blob --comment --value: text
    subcommands: {get list: read, set: read, unset remove-section rename-section: read, edit: read}
  git-credential git-credential-*:
    effect: run
    subcommands:
      fill get: {prints: token}

  git-init: {effect: read, flags: {-b --initial-branch: text, --template --object-format --separate-git-dir: text}}
  git-clone:
    effect: network
    flags:
      -b --branch: text
      -o --origin --depth --filter --reference -j --jobs --shallow-since --template --separate-git-dir: text
      -c --config: text
      -u --upload-pack: shell
  git-fetch git-fetch-pack git-ls-remote: {effect: network, flags: {--upload-pack: shell}}
  git-pull: {effect: network repo_write, flags: {--dry-run: {dry: true}, --upload-pack: shell}}
  git-push git-send-pack git-http-push:
    effect: push
    style: gnu
    flags:
      -n --dry-run: {dry: true}
      -f --force: {}
      --force-with-lease: "text?"
      -d --delete: {}
      --all --branches --tags --prune: {}
      --mirror: {}
      -u --set-upstream: {}
      --repo: text
      -o --push-option: text
      --receive-pack --exec: shell
  git-remote:
    effect: read
    subcommands:
      add: {effect: repo_write, flags: {-f: {adds: network}, -t -m: text}}
      set-url: repo_write
      rename remove rm set-branches set-head: repo_write
      update prune: network
      show: {effect: network, flags: {-n: {effect: read}}}
  git-submodule:
    effect: repo_write
    default: status
    subcommands: {status summary: read, add update: network repo_write, foreach: {effect: run, operands: shell...}}
  git-subtree: {effect: repo_write, flags: {-P --prefix -m: text}, subcommands: {add pull: network repo_write, push: push}}
  git-lfs:
    effect: repo_write
    default: status
    subcommands: {ls-files status env version logs: read, fetch locks: network, pull: network repo_write, push: push}
  git-send-email git-imap-send git-request-pull git-svn: network run
