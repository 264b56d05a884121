# Utilities for files and processes.
commands:
  ? arch cal clear df expr factor free getconf getent groups hostid id locale logname lsb_release lsblk lscpu lsof lspci lsusb netstat nproc
    pgrep pidof ps pstree seq sleep sw_vers sync system_profiler top tput tty uname uptime users vm_stat vmstat w whereis who whoami yes
    apropos whatis uuidgen bc iostat findmnt ldd otool nm objdump readelf size
  : {effect: read, prints: summary}
  man: {effect: read, flags: {-P --pager: shell}}
  which: {effect: read, prints: summary}
  date: {effect: read, prints: summary, flags: {-d --date -r --reference -f -v: text, -s --set: {value: text, zone: outside, detail: would set the clock}}}
  hostname: {effect: read, prints: summary, subcommands: {"*": {zone: outside, detail: would rename the machine}}}
  printenv: {effect: read, operands: variable...}
  kill killall pkill renice: {effect: run, flags: {-0 -l: {effect: read}}}
  ls dir vdir exa eza lsd:
    effect: read
    operands: name...
    prints: names
    flags: {-I --ignore --hide --ignore-glob --sort --time-style --level: text}
  tree: {effect: read, operands: name..., flags: {-L -I -P --filelimit --charset: text, -o: write}}
  du dust: {effect: read, operands: name..., flags: {-d --max-depth --exclude -t --threshold: text}}
  stat: {effect: read, operands: name..., flags: {-c --format --printf: text}}
  file getfacl lsattr namei mdls: {effect: read, operands: name...}
  dirname: read
  basename: {effect: read, flags: {-s --suffix: text, -a --multiple: {}}}
  realpath: {effect: read, flags: {--relative-to --relative-base: text}}
  readlink: {effect: read, flags: {-f -e -m --canonicalize: {}}}
  mktemp: {effect: read, style: gnu, flags: {-d --directory: {}, -p: text, --suffix: text, --tmpdir: "text?", -u --dry-run: {dry: true}}}

  mkdir: {effect: read, operands: mkdir..., flags: {-m --mode: text}}
  touch: {effect: read, operands: touch..., flags: {-d --date -t: text, -r --reference: name}}
  mkfifo: {effect: read, operands: touch..., flags: {-m --mode: text}}
  chmod:
    effect: read
    operands: text touch...
    flags: {--reference: {value: name, operands: touch...}, -r -w -x: {operands: touch...}}
  chown chgrp chattr chflags: {effect: read, operands: text touch..., flags: {--reference: {value: name, operands: touch...}}}
  setfacl: {effect: read, operands: touch..., flags: {-m -x --modify --remove: text}}
  xattr: {effect: read, operands: name..., flags: {-d: {value: text, operands: touch...}, -w: {value: text text, operands: touch...}, -c: {operands: touch...}}}
  truncate: {effect: read, operands: write..., flags: {-s --size: text, -r --reference: name}}
  fallocate: {effect: read, operands: write..., flags: {-l --length -o --offset: text}}
  rm:
    effect: read
    style: gnu
    operands: delete...
    flags: {-r -R --recursive: {operands: delete-tree...}}
  rmdir unlink: {effect: read, operands: delete...}
  shred:
    effect: read
    operands: delete-tree...
    flags: {-n --iterations -s --size: text}
  cp:
    effect: read
    style: gnu
    operands: copy... target
    flags:
      -t --target-directory: target
      -S --suffix: text
      -T --no-target-directory: {}
      -n --no-clobber: {}
      -s --symbolic-link: {operands: link... target}
  mv:
    effect: read
    style: gnu
    operands: move... target
    flags: {-t --target-directory: target, -S --suffix: text, -T --no-target-directory: {}, -n --no-clobber: {}}
  ln:
    effect: read
    style: gnu
    operands: link... target
    flags: {-t --target-directory: target, -S --suffix: text, -T --no-target-directory -n -h: {}}
  install:
    effect: read
    operands: copy... target
    flags: {-t --target-directory: target, -m --mode -o --owner -g --group -S --suffix: text, -d --directory: {operands: mkdir...}}
  ditto: {effect: read, operands: copy... target}
  rename: {effect: read, operands: text touch..., flags: {-n --no-act: {dry: true}}}
  dd: read

  find: read
  fd fdfind:
    effect: read
    operands: text name...
    flags:
      -t --type -d --max-depth --min-depth -E --exclude -S --size --changed-within --changed-before -j --threads --max-results: text
      --and --exact-depth --newer --older -o --owner --batch-size --ignore-file -c --color --path-separator: text
      -e --extension: text
      --format: text
      -g --glob: {}
      -H --hidden: {}
      -u --unrestricted: {}
      -l --list-details: {}
      --base-directory: dir
      -x --exec -X --exec-batch: command

  tar bsdtar gtar:
    effect: read
    flags:
      -c --create: {}
      -r --append -A --catenate --concatenate: {}
      -u --update: {}
      -x --extract --get: {}
      -O --to-stdout: {}
      -f --file: text
      -C --directory: text
      --exclude --strip-components --transform -X --exclude-from -T --files-from --owner --group --mtime: text
      -b --blocking-factor -H --format -V --label -N --newer --newer-mtime --mode --sort --warning --xform: text
      -I --use-compress-program --to-command -F --info-script --rsh-command: shell
  zip: {effect: read, operands: append read..., flags: {-x --exclude -i --include -P -b -n -s -t -Z: text, -O --output-file: write, -m --move: {operands: append delete-tree...}}}
  unzip:
    effect: repo_write
    operands: read text...
    flags: {-d: {value: mkdir, effect: read}, -l -t -p -v -Z -c: {effect: read}, -x -P: text}
  zipinfo: {effect: read, operands: name}
  gzip bzip2 xz zstd pigz lz4 brotli:
    effect: read
    operands: edit...
    flags:
      -c --stdout -t --test -l --list: {operands: read...}
      -o: {value: write, operands: read...}
      -d --decompress: {prints: decoded}
      -S --suffix -T --threads: text
  gunzip bunzip2 unxz unzstd:
    effect: read
    operands: edit...
    prints: decoded
    flags: {-c --stdout -t --test -l --list: {operands: read...}}
  zcat gzcat bzcat xzcat zstdcat: {effect: read, operands: read..., prints: decoded}
  rsync:
    effect: read
    flags:
      -n --dry-run --list-only: {dry: true}
      --delete --del --delete-before --delete-during --delete-delay --delete-after: {}
      --delete-excluded: {}
      --exclude: text
      -e --rsh -f --filter --include --exclude-from --include-from --files-from --chmod --chown --port --timeout --rsync-path --link-dest: text
      -B --block-size -M --remote-option -T --temp-dir -@ --modify-window --info --debug --backup-dir --suffix --partial-dir: text
      --bwlimit --max-size --min-size --max-delete --compare-dest --copy-dest --compress-level --contimeout --out-format --usermap --groupmap: text
      --password-file: name
      --write-batch: write
      --only-write-batch: {value: text, dry: true}
      --log-file: append
  scp: {effect: read, flags: {-P -o -c -J -l -S -D -X: text, -i -F: name}}

  curl:
    effect: read
    operands: url...
    prints: downloaded
    flags:
      ? -A --user-agent -e --referer -m --max-time --connect-timeout --retry --retry-delay --retry-max-time -u --user -w --write-out -r --range
        -C --continue-at --max-redirs --limit-rate --proto --resolve --oauth2-bearer -b --cookie --max-filesize -z --interface --noproxy -U -y -Y
        --proxy-user --speed-time --speed-limit --time-cond --aws-sigv4 --cert-type --key-type --pass --ciphers --curves --tls-max --connect-to
        --proto-default --proto-redir --request-target --keepalive-time --expect100-timeout --parallel-max --rate --local-port --pinnedpubkey
        --create-file-mode --etag-compare --mail-from --mail-rcpt --dns-servers --proxy-header
      : text
      -X --request: text
      -X=POST -X=PUT -X=PATCH -X=DELETE: {adds: run}
      -H --header --url-query: data
      -d --data --data-binary --data-ascii --data-urlencode --json -F --form: {value: data, adds: run}
      --data-raw --form-string -Q --quote: {value: text, adds: run}
      -T --upload-file: {value: read, adds: run}
      -K --config: {value: name, adds: network}
      -E --cert --key --cacert --capath --netrc-file --crlfile --pubkey --proxy-cacert --proxy-cert --proxy-key: name
      --unix-socket --abstract-unix-socket: {value: name, adds: run}
      --url -x --proxy --preproxy --socks4 --socks4a --socks5 --socks5-hostname --doh-url: url
      -o --output -D --dump-header -c --cookie-jar --trace --trace-ascii --stderr --etag-save --libcurl --alt-svc --hsts: write
      -O --remote-name --remote-name-all: {operands: download...}
      --output-dir: target
  wget:
    effect: read
    operands: download...
    prints: downloaded
    flags:
      -O --output-document: {value: write, operands: url...}
      -P --directory-prefix: target
      -o --output-file -a --append-output: append
      --spider: {operands: url...}
      -T --timeout -t --tries -U --user-agent --header --method --user --password -l --level -A -R -e -w --wait: text
      --execute --progress --connect-timeout --read-timeout --dns-timeout --waitretry --retry-on-http-error --limit-rate -Q --quota: text
      --accept --reject --accept-regex --reject-regex -D --domains -I -X -B --base --cut-dirs --referer --http-user --http-password: text
      --method=POST --method=PUT --method=PATCH --method=DELETE --use-askpass: {value: text, adds: run}
      --load-cookies --certificate --private-key --ca-certificate --config: name
      --save-cookies --rejected-log: write
      --post-data --body-data: {value: text, adds: run}
      --post-file --body-file: {value: read, adds: run}
      -i --input-file: {value: read, adds: network repo_write}
