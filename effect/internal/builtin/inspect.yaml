# Everyday programs that only look, beyond the core utilities.
commands:
  # The machine and its processes.
  htop btop mpstat last: read
  lsmod lsmem lshw lsns blkid ioreg: read
  arp getcap mdfind locate plocate nvidia-smi sensors pbpaste: read
  ss: {effect: read, flags: {-K --kill: {effect: run}}}
  dmesg: {effect: read, flags: {-c -C --clear --read-clear: {effect: run}}}
  procs pmap pwdx pidstat lsipc lslocks lslogins lstopo dmidecode getenforce sestatus fastfetch neofetch onefetch: read
  info tldr ncal dc units: read

  # Listings and counts.
  duf ncdu tokei: read
  cloc scc: {effect: read, flags: {--out --report-file -o --output: write}}

  # Viewers, which show a file's content.
  diffstat icdiff hexyl zless zmore bzless xzless zdiff:
    effect: read
    operands: read...
    flags: {-l --language -r --line-range -H --highlight-line --style --theme --paging --color: text}
  ugrep xzgrep bzgrep zstdgrep zipgrep pdfgrep:
    effect: read
    operands: text read...
    flags: {-A -B -C -G -g -m --ignore --ignore-dir --depth: text}
  gron jless csvlook csvcut csvstat csvgrep csvjson in2csv: {effect: read, operands: read..., flags: {-c -d -m -r: text}}
  datamash jo: read
  xxhsum xxh64sum crc32: {effect: read, operands: name..., prints: summary}
  xmlstarlet: {effect: run, subcommands: {sel select val validate fo format el elements: read}, flags: {-L --inplace: {adds: repo_write}}}
  dasel: {effect: read, flags: {-f --file: read}, subcommands: {put delete: {flags: {-f --file: edit}}}}
  xsv qsv: {effect: read, flags: {-o --output: write}, subcommands: {split partition index: repo_write, foreach fetch fetchpost luau py to: run}}
  mlr: {effect: read, flags: {-I: {effect: repo_write}}, verbs: {tee split: repo_write, put: run}}
  htmlq pup: {effect: read, flags: {-f --filename --file: read, -o --output: write}}

  # Binaries and media.
  addr2line c++filt dwarfdump llvm-nm llvm-objdump llvm-readelf llvm-readobj llvm-size wasm-objdump: read
  ffprobe mediainfo: {effect: read, verbs: {"*://**": network}}
  identify pdfinfo pdffonts fc-list fc-match soxi afinfo webpinfo: read
  strip: {effect: read, operands: edit..., flags: {-o: {value: write, operands: read...}}}
  lipo: {effect: read, style: go, flags: {-o -output: write}}
