# Programs that publish: release bots, and the clients of registries and stores.
commands:
  semantic-release release-it:
    effect: release
    flags: {-d --dry-run --preview --noop --print --print-tag --print-last-released: {dry: true}}
  standard-version commit-and-tag-version bumpp: {effect: repo_write, flags: {--dry-run: {dry: true}}}
  gh-pages: {effect: release, detail: would publish a site}
  jreleaser: {effect: run, flags: {--dry-run: {dry: true}}, subcommands: {release full-release deploy upload publish announce: release}}
  auto: {effect: run, flags: {-d --dry-run: {dry: true}}, subcommands: {shipit: release}}
  release-please: {effect: network, flags: {--dry-run: {dry: true}}, subcommands: {github-release manifest-release: release}}
  beachball: {effect: run, subcommands: {publish canary: release}}
  rush: {effect: run, subcommands: {publish: {flags: {-p --publish: {effect: release}}}}}
  melos: {effect: run, subcommands: {publish: {flags: {--no-dry-run: {effect: release}}}}}

  # Package registries.
  nuget paket: {effect: network run, subcommands: {help: read, push delete: release}}
  gleam rebar3: {effect: run, flags: {--dry-run: {dry: true}}, subcommands: {help: read, hex docs: {verbs: {publish retire revert: release}}, publish: release}}
  luarocks conan anaconda dzil nimble dune-release:
    effect: run
    flags: {--dry-run: {dry: true}}
    subcommands: {help: read, install: network run, upload publish release: release}
  snapcraft charmcraft: {effect: run, subcommands: {upload push release promote: release, export-login: {prints: token}}}
  cpan-upload dput: {effect: release, flags: {--dry-run -s --simulate: {dry: true}}}
  jf jfrog: {effect: network, flags: {--dry-run: {dry: true}}, subcommands: {rt: {subcommands: {upload u build-promote bpr: release, delete del: destructive network}}}}
  cachix attic butler cloudsmith package_cloud: {effect: network, subcommands: {push: release}}

  # Stores of applications and extensions.
  web-ext: {effect: run, subcommands: {sign: release}}
  chrome-webstore-upload: release
  tfx: {effect: run, verbs: {publish: release}}
  clasp shopify: {effect: run, verbs: {push deploy redeploy publish release: release, pull: network repo_write}}
  shorebird: {effect: run, flags: {-n --dry-run: {dry: true}}, subcommands: {release patch: release}}
  appcenter code-push: {effect: network, verbs: {release release-* promote rollback: release}}
  altool: {effect: run, flags: {--upload-app --upload-package: {effect: release}}}
  electron-builder: {effect: run, flags: {-p --publish: {value: text, effect: release}, -p=never --publish=never: text}}
  electron-forge: {effect: run, flags: {--dry-run: {effect: run}}, subcommands: {publish: release}}

  # Models and data.
  kaggle: {effect: network, flags: {-m -p -f: text}, subcommands: {"*": {subcommands: {create version push submit: release}}}}
  cog truss bentoml gradio: {effect: run, subcommands: {push deploy: release}}

  # Sites.
  mike ghp-import: {effect: run repo_write, flags: {-p --push: {effect: release, detail: would publish a site}}}
  quarto docusaurus: {effect: run, subcommands: {publish deploy: release}}
