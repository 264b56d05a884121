# Service managers and schedulers. What runs again after the session is persistence.
commands:
  systemctl:
    effect: run
    default: list-units
    flags: {-H --host: host, -t --type -p --property -n --lines -o --output --state -M --machine -P -s --signal --root --job-mode: text}
    subcommands:
      help status show cat list-* is-* get-default show-environment: read
      enable reenable link preset preset-all edit add-wants add-requires set-default disable mask unmask revert: &boot
        effect: read
        zone: persistence
        detail: would change what starts at boot or login
      poweroff reboot soft-reboot halt kexec suspend* hibernate hybrid-sleep rescue emergency: &halt
        effect: read
        zone: outside
        detail: would stop this machine
        flags: {--dry-run: {dry: true}} # the other verbs ignore it
  shutdown reboot poweroff halt: *halt
  systemd-run:
    effect: run
    operands: command
    flags:
      -u --unit -p --property -E --setenv --description: text
      --on-calendar --on-active --on-boot --on-startup --on-unit-active: {value: text, zone: persistence, detail: would schedule a command}
  systemd-analyze: read
  journalctl: {effect: read, flags: {--vacuum-size --vacuum-time --vacuum-files --rotate: {zone: outside, detail: would delete system logs}}}
  loginctl: {effect: run, default: list-sessions, subcommands: {"list-* show-* *-status": read, enable-linger: *boot}}
  service rc-service: {effect: run, flags: {--status-all: {effect: read}}, verbs: {status: read}}
  update-rc.d rc-update chkconfig: {effect: read, subcommands: {show: read, "*": *boot}, flags: {--list: {effect: read}}}
  launchctl:
    effect: run
    subcommands:
      help version list print print-* blame getenv: read
      load bootstrap enable submit disable: *boot
  crontab fcrontab incrontab:
    effect: read
    zone: persistence
    detail: would change the scheduled jobs
    flags: {-u: text, -l -T: {effect: read}}
  at batch: {effect: read, zone: persistence, detail: would schedule a command, flags: {-l -c: {effect: read}}}
  atq: read
  schtasks: {effect: run, verbs: {/query /Query: read, /create /Create /change /Change: *boot}}
  pm2:
    effect: run
    subcommands: {list ls l status logs show describe jlist: read, startup: *boot, deploy: release}
  supervisorctl: {effect: run, flags: {-c: text, -s --serverurl: host}, subcommands: {status tail pid avail version: read}}
  nginx: {effect: run, flags: {-t -T -v -V: {effect: read}, -c -p -s -g: text}}
  caddy: {effect: run, subcommands: {version validate adapt list-modules: read, fmt: {effect: read, flags: {-w --overwrite: {effect: repo_write}}}}}
  ollama: {effect: run, default: help, subcommands: {help list ls ps show: read, pull: network, push: release}}
  whenever: {effect: run, flags: {-i --update-crontab -w --write-crontab -c --clear-crontab: {zone: persistence, detail: would change the scheduled jobs}}}
  nssm: {effect: run, subcommands: {query qc status: read, create config install: *boot}}
  rcctl: {effect: run, subcommands: {ls get check: read, enable disable set: *boot}}
  sysrc: {effect: read, verbs: {"*=**": *boot}}
  ssh-import-id ssh-import-id-*: {effect: network, zone: persistence, detail: would let another key log in to this machine}
  xdg-desktop-menu xdg-mime xdg-settings: {effect: read, subcommands: {install uninstall default set: {zone: outside, detail: would change the desktop's settings}}}
