commands:
  git: {operands: command, flags: {-C: dir, -c: text}}
  git-status git-log git-diff git-show: read
  git-push: push
  git-add git-commit: repo_write
