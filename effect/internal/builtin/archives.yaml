# Archivers other than tar, zip and gzip.
commands:
  7z 7za 7zz 7zr:
    effect: read
    flags: {-p -t -m -x -i: "text?"}
    subcommands:
      a u: {operands: append read..., flags: {-sdel: {operands: append delete-tree...}}}
      d rn: {operands: edit text...}
      l t: {operands: read text...}
      x e: {effect: repo_write, operands: read text..., flags: {-o: {value: mkdir, effect: read}, -so: {effect: read}}}
  unrar: {effect: repo_write, subcommands: {l lb v t p: read}}
  cpio: {effect: read, flags: {-i --extract -p --pass-through: {effect: repo_write}, -t --list: {dry: true}, -O: write}}
  ar: {effect: repo_write, flags: {-t -p: {effect: read}}, subcommands: {t tv p: read, r rc rcs rs cr crs cru rv q qc: {effect: read, operands: append read...}}}
  dpkg-deb: {effect: read, flags: {-x --extract -R --raw-extract: {operands: read mkdir}, -b --build: {effect: repo_write}}}
  rpm2cpio lsar: {effect: read, operands: read text...}
  unar: {effect: repo_write, flags: {-o -output-directory: {value: mkdir, effect: read}}}
  mksquashfs: {effect: read, style: go, operands: read write text...}
  mkisofs genisoimage xorrisofs: {effect: read, style: go, flags: {-o -output: write}}
