# Python's package managers, builders, test runners, linters and formatters.
commands:
  pip pip3 pip3.*: &pip
    effect: run
    default: help
    flags:
      --python --index-url -i --extra-index-url --cache-dir --proxy --retries --timeout --trusted-host --use-feature: text
      --cert --client-cert: name
      --log --report: write
      --dry-run -h: {dry: true}
    subcommands:
      help show freeze check inspect debug hash tree: read
      list: {effect: read, flags: {-o --outdated -u --uptodate: {effect: network}}}
      index search: network
      install sync: {effect: network run, flags: {-r --requirement -c --constraint: read, -t --target --prefix --root: mkdir, --no-index: {effect: run}}}
      download wheel: {effect: network run repo_write, flags: {-d --dest -w --wheel-dir: {value: mkdir, effect: network run}}}
      compile lock: {effect: network, flags: {-o --output-file: write}}
      cache: {subcommands: {dir: {effect: read, prints: cache}, info list: read}}
      config: {effect: read, subcommands: {set unset edit: {zone: outside, detail: would change pip's settings for every project}}}
  uv:
    effect: run
    default: help
    flags:
      --directory: dir
      --project -p --python --cache-dir --config-file --color --index --index-url --default-index --extra-index-url: text
      -f --find-links --index-strategy --keyring-provider --resolution --prerelease --fork-strategy --exclude-newer --link-mode: text
      -P --upgrade-package --reinstall-package --refresh-package -C --config-setting --python-platform --allow-insecure-host: text
      --dry-run -h: {dry: true}
    subcommands:
      help tree workspace: read
      audit: network
      check: {flags: {--fix: {adds: repo_write}}}
      generate-shell-completion: {effect: read, prints: setup}
      version: {effect: read, flags: {--bump: {value: text, effect: repo_write}}, subcommands: {"*.*": repo_write}}
      run:
        operands: command
        flags:
          -w --with --with-editable --with-requirements --extra --group --only-group --no-group --no-extra --package -i: text
          --env-file: name
      pip: *pip
      sync: {effect: network run, flags: {--offline: {effect: run}}}
      add remove: network run repo_write
      lock: {effect: network repo_write, flags: {--check --locked: {effect: read}}}
      init: repo_write
      format: {effect: repo_write, flags: {--check --diff: {effect: read}}}
      export: {effect: read, flags: {-o --output-file: write}}
      venv: {effect: read, operands: mkdir, default: .venv, flags: {--prompt: text}}
      build: {flags: {-o --out-dir: mkdir}}
      publish: &publish {effect: release, detail: would publish a package}
      cache: {subcommands: {dir: {effect: read, prints: cache}, size: read}}
      auth: {subcommands: {token: {prints: token}}}
      self: {effect: network run, subcommands: {version: read}}
      python tool:
        subcommands:
          list find dir: read
          install upgrade: network run
          pin: repo_write
          run: &uvx
            effect: network
            operands: command
            flags:
              --from -w --with --with-editable --with-requirements -c --constraints --overrides -p --python --spec: text
              --index --default-index -i --index-url --extra-index-url -f --find-links --prerelease --exclude-newer: text
              --env-file: name
              --directory: dir
              --offline: {effect: run}
          update-shell: &profile {zone: persistence, detail: would edit the shell profile}
  uvx: *uvx
  pipx:
    effect: network run
    default: help
    subcommands: {help list environment: read, run: *uvx, uninstall: run, ensurepath: *profile}
  poetry pdm pipenv rye hatch pixi:
    effect: run
    default: help
    flags:
      -C --directory: dir
      -P --project: text
      --dry-run -h: {dry: true}
    subcommands:
      shell-hook: {effect: read, prints: setup}
      help about show list info graph tree requirements: read
      check debug: read
      source python cache: {subcommands: {show list: read}}
      version: {effect: read, subcommands: {"*": repo_write}}
      search outdated: network
      install sync self: network run
      add remove uninstall update upgrade lock: network run repo_write
      init new fmt: repo_write
      export: {effect: read, flags: {-o --output: write}}
      env: {subcommands: {info list show find: read, activate: {effect: read, prints: setup}}}
      run: {operands: command, flags: {-e --environment: text}}
      publish upload: *publish
  conda mamba micromamba:
    effect: run
    default: help
    flags: {-n --name -p --prefix -c --channel: text, -d --dry-run: {dry: true}}
    subcommands:
      help info list: read
      search repoquery: network
      install create update upgrade: network run
      env: {subcommands: {list export: read, create update: network run}}
      run: {operands: command, flags: {--cwd: dir}}
      shell.* shell: {effect: read, prints: setup, subcommands: {init: *profile}}
      init: *profile
  twine: {effect: read, subcommands: {upload register: *publish}}
  flit maturin: {effect: run, subcommands: {publish upload: *publish, init new: repo_write, install develop: network run}}
  setup.py: {effect: run, verbs: {upload register: *publish}}
  pip-compile: {effect: network repo_write, flags: {-n --dry-run: {dry: true}}}
  pip-sync: network run
  pip-audit safety: {effect: network, flags: {--fix: {adds: run}}}
  pipdeptree: read
  venv virtualenv: {effect: read, operands: mkdir..., flags: {-p --python --prompt: text}}
  pydoc pydoc3 site sysconfig platform: read

  pytest py.test:
    effect: run
    flags:
      -k -m -p -c -o -W -n: text
      --junitxml --junit-xml --html --report-log: write
      --basetemp: delete-tree
      --snapshot-update --force-regen: {adds: repo_write}
  coverage: {effect: run, subcommands: {report debug: read, xml json lcov: {flags: {-o: write}}, html: {flags: {-d --directory: mkdir}}}}
  tox nox: {effect: run, flags: {-l --list --listenvs: {effect: read}}}
  ruff:
    effect: read
    flags:
      --config --select --ignore --extend-select --exclude --extend-exclude --output-format --target-version --line-length --stdin-filename: text
      --fixable --unfixable --per-file-ignores --extension --cache-dir --range --color: text
      -o --output-file: write
    subcommands:
      check: {operands: read..., default: ., flags: {--fix --fix-only --add-noqa --add-ignore: {operands: edit...}, --diff: {dry: true}}}
      format: {operands: edit..., default: ., flags: {--check --diff: {dry: true}}}
      server: run
  black isort:
    effect: read
    operands: edit...
    flags:
      -l --line-length -t --target-version --config --exclude --extend-exclude --include --profile --settings-path --skip --code: text
      --line-ranges --force-exclude --stdin-filename --required-version -W --workers --sp -p --project: text
      -c --check --check-only --diff --df -d --stdout --show-config --show-files: {operands: read...}
  autopep8 yapf autoflake docformatter:
    effect: read
    operands: read...
    flags: {--style --max-line-length --select --ignore --exclude: text, -i --in-place: {operands: edit...}}
  pyupgrade: {effect: read, operands: edit...}
  flake8 pyflakes pycodestyle pydocstyle vulture radon bandit: {effect: read, flags: {--output-file -o --output: write}}
  mypy: {effect: run, flags: {--install-types: {adds: network}, --junit-xml: write}}
  pyright basedpyright ty pyrefly: read
  sphinx-build: {effect: run, operands: name mkdir text..., flags: {-b -c -d -D -A -j -t -M: text, -w: write}}
  mkdocs: {effect: run, subcommands: {new: repo_write, gh-deploy: {effect: release, detail: would publish the site}}}
  jupyter:
    effect: run
    subcommands: {nbconvert: {flags: {--inplace --clear-output: {adds: repo_write}, --output: write, --output-dir: mkdir}}}
  bumpversion bump2version bump-my-version: {effect: repo_write, flags: {-n --dry-run: {dry: true}}, subcommands: {show show-bump: read}}
  hf huggingface-cli:
    effect: network
    default: help
    flags: {--local-dir: mkdir}
    subcommands:
      help version env scan-cache: read
      upload upload-large-folder: release
      repo repo-files: {subcommands: {delete: destructive network}}
      auth: {subcommands: {token: {prints: token}}}
  pyinstaller: {effect: run, flags: {--distpath --workpath: mkdir}}
  activate-global-python-argcomplete: *profile
