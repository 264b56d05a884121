# Programs that change this machine: its disks, accounts, settings and processes.
commands:
  mkfs mkfs.* mke2fs mkswap newfs newfs_* blkdiscard:
    effect: read
    operands: text... write
    flags: {-t -L -b -m -O -E -U -T: text}
  wipefs: {effect: read, flags: {-a --all -o --offset: &erase {effect: destructive, detail: would erase a disk}, -n --no-act: {dry: true}}}
  fdisk sfdisk gdisk cfdisk sgdisk: {effect: destructive, detail: would repartition a disk, flags: {-l --list -p --print -d --dump: {effect: read}}}
  parted: {effect: run, flags: {-l --list: {effect: read}}, verbs: {mklabel mktable mkpart rm resizepart: *erase, print: read}}
  lvremove vgremove pvremove pvcreate: *erase
  cryptsetup: {effect: run, subcommands: {status luksDump isLuks: read, luksFormat erase luksErase: *erase}}
  btrfs: {effect: run, subcommands: {subvolume sub: {subcommands: {list show: read, delete del: *erase}}}}
  zfs zpool: {effect: run, subcommands: {list get status iostat: read, destroy rollback: *erase}}
  diskutil:
    effect: run
    verbs: {list info activity: read, erase* zeroDisk randomDisk secureErase reformat partitionDisk deleteVolume deleteContainer: *erase}
  hdiutil: {effect: run, subcommands: {info imageinfo verify: read}}
  tmutil: {effect: run, subcommands: {"list* status latestbackup destinationinfo": read, "delete*": {effect: destructive, detail: would delete backups}}}
  mount: {effect: read, flags: {-t -o: text, -a: {effect: run}}, subcommands: {"**": run}}

  useradd userdel usermod adduser deluser groupadd groupdel passwd chpasswd chsh visudo: &machine
    effect: read
    zone: outside
    detail: would change the settings of this machine
  sysctl: {effect: read, flags: {-w --write -p --load --system: *machine}, verbs: {"*=**": *machine}}
  defaults: {effect: read, style: go, subcommands: {write delete import rename: *machine}}
  gsettings dconf: {effect: read, subcommands: {set reset write load: *machine}}
  timedatectl hostnamectl localectl: {effect: read, subcommands: {set-*: *machine}}
  update-alternatives: {effect: read, flags: {--install --set --config --remove --auto: *machine}}
  iptables ip6tables: {effect: read, flags: {-A -I -D -R -F -X -P -N --append --insert --delete --flush --policy: *machine}}
  ufw nft: {effect: read, subcommands: {status list show version: read, "*": *machine}}
  ip: {effect: read, verbs: {add del delete set change replace flush: *machine, exec: run}}
  ifconfig route: {effect: read, verbs: {up down add del delete alias flush: *machine}}
  networksetup scutil: {effect: run, style: go, flags: {--dns --proxy --get -listallnetworkservices -listallhardwareports -getinfo -getdnsservers: {effect: read}}}
  ldconfig: {effect: run, flags: {-p --print-cache: {effect: read}}}
  codesign: {effect: run, flags: {-d --display --verify: {effect: read}}}
  plutil:
    effect: read
    style: go
    flags: {-o: {value: write, effect: read, operands: read...}, -convert -replace -insert -remove: {value: text, operands: text... edit}}
  fuser: {effect: read, flags: {-k --kill: {effect: run}}}
  say notify-send: read
  nmcli: {effect: read, flags: {-s --show-secrets: {prints: token}}, verbs: {add modify delete up down on off connect disconnect: *machine, show-password: {prints: token}}}
  resolvectl: {effect: read, subcommands: {query: network, dns domain revert: {subcommands: {"*": {subcommands: {"*": *machine}}}}}}
  pmset: {effect: read, zone: outside, detail: would change the settings of this machine, flags: {-g: {effect: read}}}
