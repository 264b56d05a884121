# Programs beyond the core utilities that delete, copy, link or back up files.
commands:
  rimraf del-cli premove: {effect: read, operands: delete-tree...}
  trash trash-put rmtrash trash-cli: {effect: read, operands: touch...}
  srm: {effect: read, operands: delete..., flags: {-r -R: {operands: delete-tree...}}}
  trash-empty trash-rm empty-trash: {effect: destructive, detail: would empty the trash, flags: {--dry-run: {dry: true}}}
  gio:
    effect: run
    subcommands:
      list info tree: read
      cat: {effect: read, operands: read...}
      remove: {as: rm}
      copy: {as: cp}
      move: {as: mv}
      trash: {effect: read, operands: touch..., flags: {--empty: {effect: destructive, detail: would empty the trash}}}
  cpy cpy-cli ncp cpx: {effect: read, operands: copy... target}
  fdupes jdupes: {effect: read, operands: name..., flags: {-d --delete -L --link-hard -l --link-soft: {operands: edit...}}}
  rdfind: {effect: run, style: go, flags: {-deleteduplicates -makehardlinks -makesymlinks -dryrun -outputname: text, -deleteduplicates=true: {value: text, operands: edit...}, -dryrun=true: {value: text, dry: true}}}
  tmpreaper tmpwatch: {effect: read, operands: text delete-tree..., flags: {-t --test: {dry: true}}}
  bleachbit: {effect: read, flags: {-c --clean -s --shred: {effect: destructive, detail: would delete the user's files for good}}}

  # Backups, and managers of the files in the home folder.
  restic borg kopia:
    effect: run
    flags: {-n --dry-run: {dry: true}, --target: mkdir, -r --repo: text}
    subcommands: {forget prune delete: &backups {effect: destructive, detail: would delete backups}, snapshot: {subcommands: {delete: *backups}}}
  stow: {effect: read, zone: outside, detail: would link files into another folder, flags: {-t --target: {value: touch, effect: read}, -n --no --simulate: {dry: true}}}
  chezmoi:
    effect: run
    flags: {-n --dry-run: {dry: true}, --apply: &home {zone: outside, detail: would change files in the home folder}}
    subcommands: {apply update destroy purge: *home}

  # GNU's utilities, as macOS names them.
  grm: {as: rm}
  gmv: {as: mv}
  gln: {as: ln}
  gls: {as: ls}
  gcat: {as: cat}
  ghead: {as: head}
  gtail: {as: tail}
  gsort: {as: sort}
  gstat: {as: stat}
  gdate: {as: date}
  ggrep: {as: grep}
  gfind: {as: find}
  gxargs: {as: xargs}
  gshred: {as: shred}
  gtruncate: {as: truncate}
  gtee: {as: tee}
  greadlink: {as: readlink}
  grealpath: {as: realpath}
