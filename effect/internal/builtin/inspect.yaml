# Everyday programs that only look, beyond the core utilities.
commands:
  # The machine and its processes.
  htop btop mpstat last: read
  lsmod lsmem lshw lsns blkid ioreg: read
  arp getcap mdfind locate plocate nvidia-smi sensors pbpaste: read
  ss: {effect: read, flags: {-K --kill: {effect: run}}}
  dmesg: {effect: read, flags: {-c -C --clear --read-clear: {effect: run}}}
  info tldr ncal dc units: read

  # Listings and counts.
  duf ncdu tokei: read
  cloc scc: {effect: read, flags: {--out --report-file -o --output: write}}

  # Viewers, which show a file's content.
  diffstat icdiff:
    effect: read
    operands: read...
    flags: {-l --language -r --line-range -H --highlight-line --style --theme --paging --color: text}
  ugrep pt:
    effect: read
    operands: text read...
    flags: {-A -B -C -G -g -m --ignore --ignore-dir --depth: text}
  gron jless fx csvlook csvcut csvstat csvgrep csvjson in2csv: {effect: read, operands: read..., flags: {-c -d -m -r: text}}
  xsv qsv: {effect: read, flags: {-o --output: write}}
  mlr: {effect: read, flags: {-I: {effect: repo_write}}}
  htmlq pup: {effect: read, flags: {-f --filename --file: read, -o --output: write}}

  # Binaries and media.
  addr2line c++filt dwarfdump llvm-nm llvm-objdump: read
  ffprobe mediainfo identify pdfinfo pdffonts fc-list: read
  strip: {effect: read, operands: edit..., flags: {-o: {value: write, operands: read...}}}
