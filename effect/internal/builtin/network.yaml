# Programs that talk to other machines.
commands:
  ssh autossh mosh:
    effect: remote
    operands: host guest
    flags:
      -i -F: name
      -E: write
      -B -b -c -D -e -I -J -L -l -m -O -o -P -p -R -S -W -w: text
      -G -V: {effect: read, operands: text...}
      -Q: {value: text, effect: read}
    subcommands:
      # A forge gives no shell: this only tests the login.
      git@github.com git@gitlab.com git@bitbucket.org git@codeberg.org: network
  sftp ftp lftp ssh-copy-id smbclient rdesktop xfreerdp pssh pdsh pscp sshfs sshuttle vncviewer ncftp tftp evil-winrm: {effect: remote, flags: {-i -F: name}}
  sshpass: {effect: read, operands: command, flags: {-p -d -P: text, -f: name}}
  ssh-keyscan: network
  nc ncat netcat:
    effect: run
    operands: host text...
    flags:
      -w -p -s -i -q -x -X -W: text
      -e -c --exec --sh-exec: {value: text, effect: dynamic_exec, detail: would hand a program to the other end}
      -z: {effect: read, operands: url text...}
      -l --listen: {operands: text...}
  telnet: {effect: run, operands: host text}
  socat: network run
  ping ping6 traceroute traceroute6 tracepath mtr: {effect: read, operands: url, flags: {-c -i -W -w -t -s -I -m -q -p: text}}
  dig nslookup host drill delv whois doggo: network
  nmap: {effect: run, style: go, operands: host..., flags: {-p --script --top-ports: text, -oN -oX -oG -oA: write}}
  http https xh xhs:
    effect: read
    operands: url data...
    flags: {-o --output: write, -d --download: {adds: repo_write}, -a --auth -A -p --print --timeout --session --pretty: text}
    subcommands:
      GET HEAD OPTIONS get head: {operands: url data...}
      POST PUT PATCH DELETE post put patch delete: {effect: run, operands: url data...}
  grpcurl: {effect: run, style: go, operands: url text..., flags: {-d -H -proto -import-path -protoset -max-time: text, -cert -key -cacert: name}}
  websocat wscat: {effect: run, operands: url, flags: {-c --connect: url, -H -x -w: text}}
  ab hey wrk oha: {effect: run, operands: url, flags: {-n -c -t -d -z -q -m -H -T -p -s: text}}
  aria2c yt-dlp: {effect: network repo_write, flags: {-d --dir -P: {value: mkdir, effect: network}}}
  lynx w3m links: {effect: read, style: go, operands: url}
  ngrok cloudflared localtunnel bore tmate upterm sshx frpc zrok devtunnel: {effect: remote, detail: would open this machine to the internet, subcommands: {help version: read}}
  tailscale:
    effect: remote
    default: help
    subcommands: {help version status ip whois: read, ping netcheck: network}
  mail mailx sendmail mutt msmtp: {effect: remote, detail: would send mail, flags: {-a -A: read, -s: text}}
  adb: {effect: run, flags: {-s: text}, subcommands: {version devices logcat: read, connect pair: remote, pull: {operands: text write}}}
  code code-insiders: {effect: run, subcommands: {tunnel: {effect: remote, detail: would open this machine to the internet}}}
  tsh telepresence mirrord: {effect: remote, default: help, subcommands: {help version status: read}}
  croc wormhole: {effect: network repo_write, subcommands: {send: {effect: remote, operands: read..., detail: would send files to another machine}}}
  wg-quick openvpn openconnect: {effect: remote, detail: would join this machine to another network}
  wg: {effect: run, subcommands: {show: {effect: read, verbs: {private-key preshared-keys dump: {prints: token}}}, showconf: {effect: read, prints: token}}}
  ipmitool: {effect: run, flags: {-H: host}}
