# The system's package managers.
commands:
  apt apt-get aptitude:
    effect: network run
    default: help
    flags: {-o -t -c: text, -s --simulate --dry-run: {dry: true}}
    subcommands:
      help list search show policy depends rdepends: read
      update changelog: network
      remove purge autoremove clean autoclean: run
      download source: network repo_write
  apt-cache dpkg-query: read
  dpkg: {effect: run, flags: {-l --list -L --listfiles -s --status -S --search -c --contents -I --info --print-architecture --get-selections --compare-versions: {effect: read}}}
  rpm: {effect: run, flags: {-q --query -V --verify -E --eval: {effect: read}}}
  dnf yum microdnf zypper apk port snap flatpak winget choco scoop:
    effect: network run
    default: help
    subcommands:
      help version list info policy: read
      search find provides repolist check-update: network
      remove erase del uninstall autoremove clean: run
      push: release
  pacman yay paru: {effect: network run, flags: {-Q --query -T: {effect: read}}}
  brew:
    effect: network run
    default: help
    flags: {-n --dry-run: {dry: true}, --prefix --cellar --repository: {effect: read}, --cache: {effect: read, prints: cache}}
    subcommands:
      help list ls config deps uses leaves doctor info desc: read
      shellenv: {effect: read, prints: setup}
      search outdated: network
      uninstall remove rm link unlink cleanup autoremove pin unpin: run
      services:
        effect: run
        default: list
        subcommands:
          list info: read
          start restart: {zone: persistence, detail: would start the service at every login, remedy: Start it for now with brew services run.}
  softwareupdate: {effect: network run, flags: {-l --list: {effect: network}}}
