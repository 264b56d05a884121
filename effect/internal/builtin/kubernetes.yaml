# Programs that act on a cluster.
commands:
  kubectl oc:
    effect: remote
    default: help
    flags:
      --kubeconfig --client-key --client-certificate --certificate-authority: name
      -n --namespace --context --cluster --user -s --server --token --as -o --output -l --selector -c --container --request-timeout -v: text
      --as-group --as-uid --username --password --tls-server-name --cache-dir: text
      -h: {dry: true}
      --dry-run: {value: "text?", dry: true}
      --dry-run=none --dry-run=false: {}
    subcommands:
      help options plugin: read
      completion: {effect: read, prints: setup}
      version: {flags: {--client: {effect: read}}}
      kustomize: {effect: read, flags: {-o --output: write, --enable-exec --enable-alpha-plugins: {adds: run}, --enable-helm: {adds: network}}}
      exec: {operands: text... guest}
      cp: {operands: read text, subcommands: {"*:** */*:**": {operands: touch}}}
      config:
        effect: read
        subcommands:
          view: {flags: {--raw --flatten: {prints: token}}}
          use use-context set set-* unset delete-* rename-context: {zone: outside, detail: would change the cluster settings for every project, remedy: Pass --context or --namespace instead.}
      apply replace: {effect: release, flags: {-f --filename: read}, subcommands: {view-last-applied: remote}}
      set: {subcommands: {image: release}}
      create: {flags: {-f --filename --from-file --from-env-file: read}, subcommands: {token: {prints: token}}}
      get: {subcommands: {secret secrets secret/*: {flags: {-o --output: {value: text, prints: token}}}}}
      delete:
        verbs:
          ns namespace namespaces ns/* namespace/* pv pvc pv/* pvc/* persistentvolume*:
            effect: destructive remote
            detail: would delete volumes and the data in them
  helm:
    effect: remote
    default: help
    flags:
      -n --namespace --kube-context --set --set-string --version --kube-apiserver --kube-token --kube-as-user --registry-config --repository-config: text
      --kubeconfig: name
      -f --values: read
      -h: {dry: true}
      --dry-run: {value: "text?", dry: true}
      --dry-run=none --dry-run=false: {}
    subcommands:
      help version env lint verify: read
      completion: {effect: read, prints: setup}
      template: {effect: read, flags: {--output-dir: mkdir, --post-renderer: {value: text, adds: run}, --repo: url, --dependency-update: {adds: network repo_write}}}
      show inspect search registry: network
      repo plugin: {effect: network, subcommands: {list ls: read, index: repo_write}}
      dependency dep dependencies: {effect: network repo_write, subcommands: {list ls: read}}
      pull fetch: {effect: network repo_write, flags: {-d --destination --untardir: {value: mkdir, effect: network}}}
      package create: {effect: repo_write, flags: {-d --destination: {value: mkdir, effect: read}}}
      unittest: run
      install upgrade rollback push: release
  helmfile:
    effect: remote
    default: help
    flags: {-e --environment -f --file -l --selector -n --namespace: text}
    subcommands: {help version: read, template lint build: run, deps repos diff: network, apply sync: release, destroy delete: destructive remote}
  kustomize: {effect: read, flags: {-o --output: write}, subcommands: {edit create init: repo_write}}
  skaffold:
    effect: remote
    default: help
    subcommands: {help version diagnose: read, render test: run, build: {effect: run, flags: {--push: {effect: release}}}, run deploy apply: release}
  argocd:
    effect: remote
    default: help
    subcommands:
      help: read
      version: {flags: {--client: {effect: read}}}
      app: {flags: {--dry-run: {dry: true}}, subcommands: {sync rollback: release}}
      account: {subcommands: {generate-token: {prints: token}}}
  flux: {effect: remote, default: help, flags: {--export: {effect: read}}, subcommands: {help: read, bootstrap install reconcile push: release}}
  k9s stern kubetail velero istioctl linkerd eksctl kops talosctl cilium:
    effect: remote
    subcommands: {help version completion: read}
  omnictl:
    effect: remote
    subcommands:
      help version completion: read
      config: {subcommands: {info contexts: read}}
      cluster: {subcommands: {template: {subcommands: {validate render: read}}}}
  kubectx kubens: {effect: read, subcommands: {"*": {zone: outside, detail: would change the cluster settings for every project}}}
