# Converters of documents, images and media.
commands:
  pandoc: {effect: read, operands: read..., verbs: {"http*://**": network}, flags: {-o --output: write, -f -t --from --to -V -M: text, -F --filter -L --lua-filter --pdf-engine: {value: text, effect: run}}}
  dot: {effect: read, operands: read..., flags: {-o: write, -T -G -N -E -K: text, -O: {effect: repo_write}}}
  pdftotext: {effect: repo_write, style: go, operands: read write, flags: {-f -l -r -enc: text}, verbs: {"- /dev/stdout /tmp/**": {effect: read, operands: read}}}
  convert: {effect: run, style: go, operands: text... write, flags: {-version: {effect: read}}}
  magick: {effect: run, style: go, operands: text... write, subcommands: {identify: {effect: read, operands: text...}}, flags: {-version: {effect: read}}}
  mogrify: {effect: run, style: go, operands: text... edit, flags: {-path: {value: mkdir, operands: text...}}}
  optipng oxipng pngquant svgo: run repo_write
  ffmpeg: {effect: run, style: go, operands: text... write, flags: {-i: read, -version -encoders -codecs -formats: {effect: read}}}
  rsvg-convert cwebp dwebp mmdc asciidoctor: {effect: run, style: go, flags: {-o --output --out-file: write, -D --destination-dir: mkdir}}
  inkscape: {effect: run, flags: {-o --export-filename: write}}
  typst: {effect: run, flags: {--root --font-path --input -f --format --ppi --pages: text}, subcommands: {compile c watch w: {operands: read write}}}
  pdflatex xelatex lualatex latexmk tectonic: {effect: run, style: go, flags: {-output-directory -outdir: mkdir}}
  soffice libreoffice: {effect: run, flags: {--outdir: mkdir}}
  qpdf: {effect: run, flags: {--check --show-npages --json: {effect: read, operands: text...}, --replace-input: {operands: edit}}, operands: text... write}
  pdfunite wkhtmltopdf weasyprint: {effect: run, operands: text... write}
  sips:
    effect: read
    operands: edit...
    flags:
      -Z -r -f --resampleWidth --resampleHeight: text
      -s -z -c -p --setProperty: text text
      -g --getProperty: {value: text, operands: name...}
      -o --out: {value: write, operands: read...}
  exiftool: {effect: run, style: go, flags: {-overwrite_original -overwrite_original_in_place: {operands: edit...}}}
