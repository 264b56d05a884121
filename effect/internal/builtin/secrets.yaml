# Keychains, secret managers and tools that handle keys.
commands:
  security:
    effect: run
    subcommands:
      help list-keychains default-keychain find-identity find-certificate show-keychain-info verify-cert cms: read
      find-generic-password find-internet-password: {effect: read, flags: {-a -s -l -c -D -j -r: text, -w -g: {prints: token}}}
      dump-keychain export: {effect: secret, detail: would show what the keychain holds}
      add-* delete-* set-* import: &change {effect: secret, detail: would change stored credentials}
  secret-tool: {effect: read, subcommands: {lookup search: {prints: token}, store clear: *change}}
  keyring: {effect: read, subcommands: {get: {prints: token}, set del: *change}}
  pass gopass:
    effect: read
    default: ls
    subcommands:
      help version ls list find search: read
      insert add edit generate rm remove delete mv cp init: *change
      "**": {prints: token}
  op:
    effect: network
    default: help
    flags: {--account --vault --format --fields: text}
    subcommands:
      help: read
      read inject: {prints: token, flags: {-o --out-file: {value: write, adds: secret}}}
      run: {operands: command, flags: {--env-file: name}}
      item document: {subcommands: {get: {prints: token}, create edit delete: *change}}
  bw bws lpass:
    effect: network
    verbs: {get show list export unlock: {prints: token}, create edit delete rm: *change}
  vault bao:
    effect: remote
    style: go
    default: help
    subcommands:
      help version: read
      server: run
      read login print: {prints: token}
      kv token: {subcommands: {get create: {prints: token}}}
  doppler infisical:
    effect: network
    default: help
    flags: {-p --project -c --config --env --projectId --path: text}
    subcommands:
      help: read
      run: {operands: command, flags: {--command: shell}}
      export: {prints: token}
      secrets: {prints: token, flags: {--only-names: {prints: none}}, subcommands: {get download: {prints: token}, set delete upload: *change}}
  aws-vault: {effect: run, subcommands: {list ls: read, exec: {operands: text command}, export: {prints: token}}}
  sops:
    effect: run
    flags: {-d --decrypt: {prints: token}, -i --in-place: {adds: repo_write}, --output: write}
    subcommands: {decrypt: {prints: token}, exec-env exec-file: {operands: name shell}}
  ansible-vault: {effect: repo_write, subcommands: {view: {effect: read, prints: token}, decrypt: {effect: secret, detail: would store secrets in the clear}}}
  age rage: {effect: read, operands: read, flags: {-o --output: write, -i --identity -R: name, -r: text, -d --decrypt: {prints: decoded}}}
  gpg gpg2:
    effect: run
    flags:
      -o --output: write
      -r --recipient -u --local-user --homedir --keyserver: text
      -k -K --list-keys --list-secret-keys --fingerprint --verify --export --show-keys --list-packets: {effect: read}
      -d --decrypt: {prints: decoded}
      --recv-keys --search-keys --send-keys --refresh-keys: {effect: network}
      --export-secret-keys --export-secret-key --export-secret-subkeys: {effect: secret, detail: would export a private key}
      --delete-secret-keys --delete-secret-key --delete-secret-and-public-key: {effect: destructive, detail: would delete a private key}
  ssh-keygen:
    effect: read
    zone: outside
    detail: would write to ~/.ssh
    remedy: Name a file in the project or a temporary folder with -f.
    flags:
      -f: {value: write, effect: read}
      -t -b -C -N -P -E -I -n -V -Y -s -O -m: text
      -l -y -e -L -B: {dry: true}
      -F: {value: text, dry: true}
  ssh-add: {effect: run, flags: {-l -L: {effect: read}}}
  ssh-agent: {effect: run, prints: setup}
  openssl:
    effect: read
    style: go
    flags:
      -in: read
      -out -keyout: write
      -key -inkey -signkey -CAkey -CA -CAfile -cert -config: name
      -subj -days -newkey -passin -passout -pass -addext: text
    subcommands:
      dgst md5 sha1 sha256 sha512: {flags: {-sign -verify -signature: name}}
      base64 enc aes-*: {flags: {-d: {prints: decoded}}}
      s_client s_time: {flags: {-connect: url}}
      s_server: run
  mkcert: {effect: repo_write, style: go, flags: {-CAROOT: {effect: read}, -install -uninstall: {zone: outside, detail: would change the certificates that this machine trusts}}}
  docker-credential-* git-credential-*: {effect: run, subcommands: {get: {prints: token}, list: read}}
  rbw keepassxc-cli: {effect: run, subcommands: {list ls search: read, get code show export: {prints: token}, add edit remove rm: *change}}
  kwallet-query: {effect: read, flags: {-r --read-password: {value: text, prints: token}, -w --write-password: *change}}
  chamber teller berglas:
    effect: network
    subcommands: {read show export env sh access: {prints: token}, write put delete: *change, exec run: {operands: text... command}}
  ejson: {effect: run, subcommands: {decrypt d: {prints: token}}}
  git-crypt: {effect: repo_write, subcommands: {status: read, export-key: {effect: secret, detail: would export the repository's key}}}
  kubelogin aws-iam-authenticator saml2aws oauth2l: {effect: network, subcommands: {get-token token script fetch header: {prints: token}}}
  gke-gcloud-auth-plugin: {effect: network, prints: token}
  step: {effect: run, subcommands: {oauth: {effect: network, prints: token}, ca: {subcommands: {token: {prints: token}}}}}
