# Containers and virtual machines on this machine.
commands:
  docker podman nerdctl finch:
    effect: run
    default: help
    env: {DOCKER_HOST CONTAINER_HOST: host}
    flags:
      -H --host --url: host
      --tlscacert --tlscert --tlskey: name
      --config -l --log-level --format --filter: text
      -c --context --connection: {value: text, adds: remote}
      ? >-
        --context=default --context=desktop-* --context=colima* --context=orbstack --context=rootless
        --context=rancher-desktop --context=lima* --context=podman*
      : text
    subcommands:
      help version info ps images logs inspect top stats port diff history events: read
      completion: {effect: read, prints: setup}
      search pull scout: network
      login logout: network
      push: &push {effect: release, detail: would publish an image}
      run create: &run
        operands: text guest
        flags:
          --env-file --env-from-file: name
          --cidfile: write
          -v --volume: text
          --mount: text
          -w --workdir: text
          --help: {} # after the image it is the container's, which runs
          ? >-
            -a --attach --add-host --annotation --cap-add --cap-drop --cgroup-parent --cgroupns -c --cpu-shares --cpus
            --cpuset-cpus --device --dns --dns-search --domainname --entrypoint -e --env --expose --gpus --group-add
            --health-cmd --health-interval --health-retries --health-start-period --health-timeout -h --hostname --ip --ipc
            --label --link --log-driver --log-opt --mac-address -m --memory --memory-swap --name --net --network
            --network-alias --pid --pids-limit --platform --pod -p --publish --pull --restart --runtime --security-opt
            --shm-size --stop-signal --stop-timeout --sysctl --tmpfs --ulimit -u --user --userns --uts
            --volumes-from --blkio-weight --cpu-period --cpu-quota --cpuset-mems --detach-keys --device-cgroup-rule
            --device-read-bps --device-write-bps --dns-option --health-start-interval --ip6 --isolation --label-file
            --memory-reservation --memory-swappiness --oom-score-adj --storage-opt --volume-driver --blkio-weight-device
            --cpu-rt-period --cpu-rt-runtime --device-read-iops --device-write-iops --kernel-memory --link-local-ip
          : text
      exec: &exec
        operands: text guest
        flags: {-e --env -u --user -w --workdir --index --detach-keys: text, --env-file: name}
      # A path in a container is NAME:PATH.
      cp: &cp
        operands: read text
        subcommands: {"*:**": {operands: touch}}
      commit import update: &change {flags: {-c: text}}
      save export: &save {flags: {-o --output: write}}
      build: &build
        flags:
          -f --file: read
          -t --tag --build-arg --target --platform --secret --cache-from --cache-to --label --progress -c -o --output: text
          --iidfile --metadata-file: write
          --push: {effect: release, detail: would publish an image}
          -o=type=registry** --output=type=registry** -o=**push=true** --output=**push=true**: {value: text, effect: release}
      buildx builder:
        subcommands:
          version ls inspect du: read
          build b bake: *build
          imagetools: {effect: network, subcommands: {create: {effect: release, flags: {--dry-run: {dry: true}}}}}
      container:
        subcommands: {ls list ps logs inspect top stats port diff: read, run create: *run, exec: *exec, cp: *cp, export: *save, commit update: *change}
      image:
        subcommands: {ls list inspect history: read, pull: network, push: *push, build: *build, save: *save, import: *change}
      manifest: {effect: network, subcommands: {push: *push}}
      network context plugin node secret config machine pod: {subcommands: {ls list ps inspect show info: read}}
      volume:
        subcommands:
          ls list inspect: read
          rm remove prune: &volumes {effect: destructive, detail: would delete volumes and the data in them}
      system:
        subcommands:
          df info events: read
          prune: {flags: {--volumes: *volumes}}
          reset: *volumes
      stack service: {flags: {-c: text}, subcommands: {ls ps services logs inspect config: read, deploy up create update rollback: release}}
      compose:
        default: help
        flags:
          -f --file --env-file --project-directory: name
          -p --project-name --profile --progress --ansi --parallel: text
          --dry-run: {dry: true}
        subcommands:
          help version ps ls images top port events stats volumes: read
          logs: {effect: read, flags: {-f: {}}}
          config convert: {effect: read, flags: {-o --output: write}}
          pull: network
          push publish: *push
          build: {flags: {--push: {effect: release}}}
          run: *run
          exec: *exec
          cp: *cp
          rm: {flags: {-f: {}}}
          down:
            flags:
              -t --timeout --rmi: text
              -v --volumes:
                effect: destructive
                detail: would delete the project's volumes and the data in them
                remedy: Leave out -v to stop the containers and keep their data.
  docker-compose podman-compose: {as: docker compose}
  buildah: {effect: run, subcommands: {images containers inspect version: read, pull: network, push: *push}}
  skopeo crane oras regctl:
    effect: network
    default: help
    subcommands: {help version: read, copy cp sync push tag delete attach mutate append: release, auth: {subcommands: {get token: {prints: token}}}}
  cosign: {effect: network, subcommands: {version: read, sign attest attach upload: release}}
  colima limactl orb orbctl multipass lxc incus:
    effect: run
    default: help
    subcommands:
      help version status list ls info logs: read
      delete purge factory-reset: &machine {effect: destructive, detail: would delete the machine and its disks}
  virsh: {effect: run, subcommands: {list dominfo dumpxml: read, vol-delete vol-wipe: *machine}, flags: {--remove-all-storage: *machine}}
  VBoxManage vboxmanage: {effect: run, subcommands: {list showvminfo: read}, flags: {--delete --delete-all: *machine}}
  wsl: {effect: run, flags: {-l --list --status: {effect: read}, --unregister: *machine}}
  ddev lando wp-env:
    effect: run
    subcommands:
      list describe info version logs: read
      delete destroy clean: {effect: destructive, detail: would delete the project's database}
      exec: {operands: guest}
      artisan: {as: artisan}
      drush: {as: drush}
      wp: {as: wp}
  pack: {effect: run, flags: {--publish: {effect: release}}}
  kind k3d minikube:
    effect: run
    default: help
    subcommands:
      help version status list ls ip info logs: read
      kubeconfig: {subcommands: {get: {effect: read, prints: token}}}
      get: {effect: read, subcommands: {kubeconfig: {prints: token}}}
      docker-env: {effect: read, prints: setup}
  vagrant:
    effect: run
    subcommands:
      version status global-status validate: read
      destroy: {effect: destructive, detail: would delete the machine and its disks, remedy: Stop it with vagrant halt.}
