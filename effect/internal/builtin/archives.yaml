# Archivers other than tar, zip and gzip.
commands:
  7z 7za 7zz 7zr:
    effect: read
    flags: {-p -t -m -x -i: "text?"}
    subcommands:
      a u: {operands: append read...}
      d rn: {operands: edit text...}
      l t: {operands: read text...}
      x e: {effect: repo_write, operands: read text..., flags: {-o: {value: mkdir, effect: read}, -so: {effect: read}}}
  unrar: {effect: repo_write, subcommands: {l lb v t p: read}}
  cpio: {effect: read, flags: {-i --extract -p --pass-through: {effect: repo_write}, -t --list: {dry: true}, -O: write}}
  ar: {effect: repo_write, flags: {-t -p: {effect: read}}, subcommands: {t tv p: read}}
  dpkg-deb: {effect: read, flags: {-x --extract -R --raw-extract: {operands: read mkdir}, -b --build: {effect: repo_write}}}
  rpm2cpio lsar: {effect: read, operands: read text...}
