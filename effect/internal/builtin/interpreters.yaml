# Less common shells and interpreters. Each runs standard input when it is given no program.
commands:
  mksh pdksh oksh ksh93 yash posh osh rbash: {as: sh}
  php5* php7* php8* php-cgi: {as: php}
  perl5*: {as: perl}
  ruby2* ruby3* ruby4* jruby truffleruby mruby: {as: ruby}
  fish nu csh tcsh xonsh elvish ysh: {language: other, operands: script, flags: {-c --command --commands: code}}
  pwsh powershell:
    style: go
    language: other
    operands: script
    flags:
      -c -Command -command: script # "-" is standard input, and other text is as unknown as a missing file
      -f -File -file: script
      -ExecutionPolicy -ep -WorkingDirectory -OutputFormat -InputFormat: text
  lua lua5* luajit Rscript osascript guile guile-* gjs qjs d8: {language: other, operands: script, flags: {-e -c --eval: code, -l -L: text}}
  raku rakudo perl6 groovy elixir iex: {language: other, operands: script, flags: {-e --eval: code, -S: script, -I -M -r -cp --name --sname: text}}
  julia: {language: other, operands: script, flags: {-e --eval -E --print: code, -t --threads -p --procs -L --load: text}}
  R: {language: other, flags: {-e: code, -f --file: script}, subcommands: {CMD: {language: none}}}
  tclsh tclsh8* tclsh9* wish expect escript runghc runhaskell ghci ocaml jshell scala kotlin irb pry erl gnuplot:
    language: other
    style: go
    operands: script
    flags: {-c -e -eval: code, -f -s -run: script}
  racket sbcl clisp ecl chez csi janet fennel hy bb clojure clj:
    language: other
    operands: script
    flags: {-e --eval -x: code, -f --file -t -l --load -m --main: script, -M -X -T: "script?"}
  ipython ipython3: {language: other, operands: script, flags: {-c: code, -m: command}} # its Python has shell escapes
  micropython jython graalpy: {language: python, operands: script, flags: {-c: code, -m: command}}
  octave octave-cli: {language: other, operands: script, flags: {--eval: code}}
  zx: {language: other, operands: script, flags: {-e --eval: code}}
