# Cloud providers, and infrastructure as code.
commands:
  aws:
    effect: remote
    default: help
    flags:
      --profile --region --output --query --endpoint-url --color --cli-read-timeout --cli-connect-timeout --ca-bundle: text
      --with-decryption: {prints: token}
      --endpoint-url=http://localhost** --endpoint-url=http://127.0.0.1**: {value: text, effect: run}
      --dryrun --dry-run --generate-cli-skeleton: {dry: true}
    subcommands:
      help: read
      configure:
        effect: read
        subcommands:
          get: {verbs: {"*secret_access_key *session_token": {prints: token}}}
          export-credentials: {prints: token}
          set import sso: {zone: outside, detail: would change the AWS settings for every project}
      deploy: {subcommands: {help: read, create-deployment: release}}
      s3:
        subcommands:
          help: read
          cp mv sync: &objects
            operands: read text
            flags: {--exclude --include --acl --cache-control --content-type: text}
            subcommands: {"s3://** gs://**": {operands: touch, subcommands: {"s3://** gs://**": remote}}}
          rb: &bucket {effect: destructive remote, detail: would delete stored objects}
          rm: {flags: {--recursive: *bucket}}
    verbs:
      help: read
      deploy create-stack update-stack execute-change-set update-function-code update-service create-deployment publish-version start-deployment: release
      get-secret-value batch-get-secret-value get-federation-token get-role-credentials assume-role-with-* generate-db-auth-token: {prints: token}
      get-login get-login-password get-session-token get-authorization-token get-token assume-role create-access-key: {prints: token}
      delete-db-* delete-table delete-bucket delete-volume delete-stack delete-file-system delete-repository delete-domain schedule-key-deletion terminate-instances: &lose
        effect: destructive remote
        detail: would delete a resource and the data in it
  gcloud:
    effect: remote
    default: help
    flags: {--project --region --zone --format --filter --account --configuration: text, --key-file: name, -h: {dry: true}}
    subcommands:
      help version info topic: read
      components: network run
      alpha beta: {as: gcloud}
      storage: {subcommands: {cp mv rsync: *objects, rm: {flags: {-r -R --recursive: *bucket}}, buckets: {subcommands: {delete: *bucket}}}}
      compute container: {subcommands: {instances disks clusters: {subcommands: {delete: *lose}}}}
      run: {verbs: {deploy replace update-traffic: release}}
      config: {effect: read, verbs: {config-helper: {prints: token}, set unset activate create delete: {zone: outside, detail: would change the gcloud settings for every project}}}
      auth: {verbs: {list: read, print-*-token: {effect: network, prints: token}}}
      secrets: {verbs: {access: {prints: token}}}
      deploy: {verbs: {create promote apply: release}}
      projects sql spanner firestore alloydb bigtable filestore redis: {verbs: {delete: *lose, generate-login-token: {prints: token}}}
      services: {verbs: {get-key-string: {prints: token}}}
    verbs:
      emulators: run
      deploy submit update-traffic: release
  az:
    effect: remote
    default: help
    flags: {-g --resource-group -n --name -o --output --query --subscription: text, -h --what-if: {dry: true}}
    subcommands:
      help version: read
      bicep: run
      account: {subcommands: {show list: read, get-access-token: {prints: token}}}
      keyvault: {subcommands: {secret: {subcommands: {show download: {prints: token}}}}}
      deployment: {verbs: {create: release, what-if validate: network}}
      group sql postgres mysql cosmosdb: {verbs: {delete: *lose}}
    verbs: {deploy up config-zip: release}
  gsutil s3cmd:
    effect: remote
    default: help
    subcommands: {help version: read, rb: *bucket, cp put rsync sync: {operands: read text}}
  bq doctl hcloud linode-cli oci scw vultr-cli ibmcloud openstack databricks snow snowsql azcopy aliyun civo:
    effect: remote
    subcommands: {help version completion: read}
  nomad consul:
    effect: remote
    style: go
    subcommands: {help version validate: read, fmt: repo_write, agent: run, run: release, job: {subcommands: {run: release, init: repo_write}}}
  rclone:
    effect: remote
    default: help
    flags:
      -n --dry-run: {dry: true}
      --include --exclude -f --filter --include-from --exclude-from --filter-from --files-from --max-age --min-age --max-size --min-size: text
      --transfers --checkers --bwlimit --retries --stats --log-level --max-depth: text
      --config: name
      --log-file: append
    subcommands:
      help version listremotes: read
      copy copyto: read # followed in code, as rsync is
      move moveto sync: {operands: read text, subcommands: {"*:**": {operands: touch, subcommands: {"*:**": remote}}}}
      purge delete: *bucket
      config: {subcommands: {show dump: {effect: read, prints: token}}}

  terraform tofu terragrunt:
    effect: remote
    style: go
    default: help
    flags: {-chdir: dir, -var-file: name, -var -target: text, -h: {dry: true}}
    subcommands:
      help version validate graph modules metadata: read
      providers: {effect: read, subcommands: {lock: network repo_write, mirror: {effect: network, operands: mkdir}}}
      fmt hclfmt: {effect: repo_write, flags: {-check -write=false: {effect: read}}}
      init get: network run
      plan: {effect: network run, flags: {-out -generate-config-out: write}}
      show console: run
      workspace: {subcommands: {show list: read, select: run}}
      apply: {effect: release, flags: {-destroy: &destroy {effect: destructive remote, detail: would destroy the infrastructure}}}
      destroy: *destroy
      run-all run: {as: terraform}
  pulumi:
    effect: remote
    default: help
    flags: {-s --stack: text, -C --cwd: dir, --show-secrets: {prints: token}, --preview-only -h: {dry: true}}
    subcommands: {help version about: read, preview: network run, new install: network run repo_write, up update: release, destroy down: *destroy}
  cdk aws-cdk cdktf:
    effect: run
    flags: {--profile -a --app -c --context: text}
    subcommands: {init: run repo_write, diff: network run, deploy bootstrap watch: release, destroy: *destroy}
  sam:
    effect: remote
    default: help
    subcommands: {help: read, build validate local: run, init: network repo_write, deploy sync publish: release, delete: *destroy}
  serverless sls sst:
    effect: remote
    flags: {-s --stage -r --region: text}
    subcommands:
      help version: read
      print package offline build: run
      plugin install create init: network run repo_write
      invoke: {subcommands: {local: run}}
      deploy rollback: {effect: release, subcommands: {list: remote}}
      remove: *destroy
  packer: {effect: run, subcommands: {version validate inspect: read, fmt: repo_write, init: network run, build: release}}
  ansible-playbook:
    effect: remote
    flags: {--private-key --vault-password-file: name, --syntax-check --list-tasks --list-hosts --list-tags: {effect: read}}
  ansible salt salt-ssh fab: remote
  ansible-galaxy: {effect: network run, verbs: {list: read, publish: release}}
  ansible-lint: {effect: run, flags: {--fix: {adds: repo_write}}}
  awslocal cdklocal tflocal samlocal: # these reach an emulator on this machine
    effect: run
    verbs: {delete-table delete-bucket delete-db-* delete-stack purge-queue rb destroy: {effect: destructive, detail: would delete the emulator's data}}
