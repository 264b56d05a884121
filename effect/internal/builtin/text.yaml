# Utilities that read and filter text.
commands:
  cat: {effect: read, operands: read..., prints: input, flags: {-n -b -A -v -e -t -E -T: {prints: none}}}
  tee: {effect: read, style: gnu, operands: write..., prints: input, flags: {-a --append: {operands: append...}}}
  sponge: {effect: read, operands: write, prints: input, flags: {-a: {operands: append}}}
  head tail: {effect: read, operands: read..., prints: lines, flags: {-n --lines -c --bytes --pid -s: text}}
  rev: {effect: read, operands: read..., prints: decoded}
  tac: {effect: read, operands: read..., prints: lines}
  sort:
    effect: read
    style: gnu
    operands: read...
    prints: lines
    flags: {-k --key -t --field-separator -S --buffer-size -T --temporary-directory --parallel: text, -o --output: write, --compress-program: shell}
  uniq: {effect: read, operands: read write, prints: lines, flags: {-f --skip-fields -s --skip-chars -w --check-chars: text}}
  shuf: {effect: read, operands: read, prints: lines, flags: {-n -i: text, -o --output: write, -e --echo: {operands: text...}}}
  ? bat batcat more col colordiff comm expand fmt fold hexdump od paste pr strings tsort unexpand join delta difft glow
  : {effect: read, operands: read...}
  less: {effect: read, operands: read..., flags: {-o -O --log-file: write, -p -P: text}}
  nl: {effect: read, operands: read..., flags: {-b -n -s -v -w -i: text}}
  cut: {effect: read, operands: read..., flags: {-d --delimiter -f --fields -c --characters -b --bytes: text}}
  column: {effect: read, operands: read..., flags: {-s -c -o -N: text}}
  tr numfmt envsubst: read
  diff diff3 sdiff:
    effect: read
    operands: read...
    flags: {-x --exclude -X -F -I -U -C -W -L --label: text, --from-file --to-file: read, -o --output: write, -q --brief: {operands: name...}}
  cmp: {effect: read, operands: name...}
  wc cksum sum md5 md5sum sha1sum sha224sum sha256sum sha384sum sha512sum b2sum b3sum:
    effect: read
    operands: name...
    prints: summary
  shasum: {effect: read, operands: name..., prints: summary, flags: {-a --algorithm: text}}
  split: {effect: read, operands: read, flags: {-l --lines -b --bytes -n --number -a --suffix-length -C -t --additional-suffix: text, --filter: shell}}
  csplit: {effect: read, operands: read, flags: {-f --prefix: text, -b --suffix-format -n --digits: text}}
  iconv: {effect: read, operands: read..., flags: {-f -t --from-code --to-code: text, -o --output: write}}
  dos2unix unix2dos: {effect: read, operands: edit...}
  base64 base32 basenc:
    effect: read
    style: gnu
    operands: read
    flags: {-d -D --decode: {prints: decoded}, -w --wrap -b: text, -o --output: write}
  xxd: {effect: read, operands: read write, flags: {-r -revert: {prints: decoded}, -l -len -s -seek -c -cols -g -groupsize -o -n -name: text, -ps: {}}}
  pbcopy xclip xsel wl-copy: run

  grep egrep fgrep zgrep:
    effect: read
    operands: text read...
    prints: lines
    flags: &grep
      -e --regexp: {value: text, operands: read...}
      -f --file: {value: read, operands: read...}
      -A -B -C -m -d -D --after-context --before-context --context --max-count --exclude --exclude-dir --label: text
      --exclude-from --binary-files --directories --devices --group-separator: text
      --include: text
      -q --quiet --silent -c --count: {operands: text name..., prints: summary}
      -l --files-with-matches -L --files-without-match: {operands: text name..., prints: paths}
  ag ack: {effect: read, operands: text read..., flags: *grep}
  rg:
    effect: read
    operands: text read...
    prints: lines
    flags:
      -e --regexp: {value: text, operands: read...}
      -f --file: {value: read, operands: read...}
      ? -A -B -C -m -t -T -r -j -M -E -d --after-context --before-context --context --max-count --type --type-not --type-add --replace --threads
        --max-columns --max-depth --max-filesize --sort --sortr --color --colors --encoding --engine --ignore-file --pre-glob --type-clear
        --context-separator --field-context-separator --field-match-separator --path-separator --dfa-size-limit --regex-size-limit
      : text
      -g --glob --iglob: text
      --files: {operands: name..., prints: paths}
      -q --quiet -c --count --count-matches: {operands: text name..., prints: summary}
      -l --files-with-matches --files-without-match: {operands: text name..., prints: paths}
      --pre --hostname-bin: {value: text, adds: run}
  sed gsed:
    effect: read
    style: gnu
    language: sed
    operands: code read...
    flags:
      -e --expression: code
      -f --file: script
      -l --line-length: text
      -i -I --in-place: {value: "text?", operands: code edit...}
  awk gawk mawk nawk:
    effect: read
    language: awk
    operands: code read...
    flags:
      -F --field-separator -v --assign: text
      -e --source: code
      -f --file -E --exec: script
      -i --include -l --load: {value: text, adds: run}
      -i=inplace: {value: text, operands: code edit...}
  sd: {effect: read, operands: text text edit..., flags: {-p --preview: {operands: text text read...}, -f -n: text}}
  ed ex vi vim nvim nano emacs: {effect: run, operands: edit..., flags: {-c --cmd -u -S --eval: text}}
  jq gojq jaq:
    effect: read
    operands: text read...
    flags:
      --arg --argjson: text text
      --slurpfile --rawfile: text read
      --indent -L: text
      -f --from-file: {value: read, operands: read...}
      --args --jsonargs: {operands: text...}
  yq:
    effect: read
    operands: text read...
    flags: {-i --inplace --in-place: {operands: text edit...}, --split-exp: {value: text, effect: repo_write}, -o --output-format -p --input-format -I --indent: text}
    subcommands:
      e eval ea eval-all: {operands: text read...}
  xmllint: {effect: read, operands: read..., flags: {--xpath --schema: text, -o --output: write}}
  patch:
    effect: read
    language: patch
    operands: edit script
    flags:
      -i --input: script
      -d --directory: dir
      -p --strip -F --fuzz -B -D -V -Y -z -g: text
      -o --output -r --reject-file: write
      --dry-run -C --check: {dry: true}
  apply_patch applypatch: {effect: read, language: patch, operands: code}
