# Platforms that host an application.
commands:
  vercel vc:
    effect: release # alone, or with a path, it deploys
    flags: {--cwd: dir, -t --token -S --scope -e --env -b --build-env --target: text, -h -v: {effect: read}}
    subcommands:
      help: read
      dev build: run
      whoami login logout: network
      link pull init: network repo_write
      ls list logs inspect domains dns certs project projects teams switch git integration blob api curl: remote
      env: {effect: remote, subcommands: {pull: {effect: remote secret, detail: would copy the project's secrets to a file}}}
      remove rm: &remove {effect: destructive remote, detail: would delete what is deployed}
  netlify ntl netlify-cli:
    effect: remote
    default: help
    subcommands: {help: read, dev build serve functions:serve: run, status login: network, deploy: release, env:get env:list: {prints: token}, sites:delete: *remove}
  wrangler:
    effect: remote
    default: help
    flags: {-c --config -e --env: text, --dry-run -h: {dry: true}, --local: {effect: run}}
    subcommands:
      help docs: read
      dev check: run
      types: run repo_write
      init generate: network run repo_write
      whoami login: network
      auth: {effect: network, subcommands: {token: {prints: token}}}
      deploy publish rollback: release
      versions triggers: {subcommands: {deploy upload: release}}
      pages: {subcommands: {dev functions: run, deploy publish: release}}
      secret: {subcommands: {put delete bulk: release}}
      delete: *remove
      kv r2: {subcommands: {namespace bucket: {subcommands: {delete: *remove}}}}
      d1:
        subcommands:
          # Without --remote these use a database on this machine.
          execute: {effect: run, language: sql, flags: {--command: code, --file: script, --remote: {effect: remote}}}
          migrations: {effect: run, flags: {--remote: {effect: remote}}, subcommands: {create: repo_write, apply: {flags: {--remote: {effect: release}}}}}
          delete: *remove
  fly flyctl:
    effect: remote
    default: help
    flags: {-a --app -c --config: text, -h: {dry: true}}
    subcommands:
      help version: read
      deploy launch: {effect: release, flags: {--build-only: {effect: network run}}}
      auth: {effect: network, subcommands: {token: {prints: token}}}
      tokens: {subcommands: {create: {prints: token}}}
      destroy: *remove
      apps volumes volume vol: {subcommands: {destroy delete: *remove}}
  heroku:
    effect: remote
    default: help
    flags: {-a --app -r --remote: text}
    subcommands:
      help version: read
      local local:*: run
      container:push container:release pipelines:promote releases:rollback rollback: release
      auth:token config config:get: {prints: token}
      apps:destroy destroy addons:destroy pg:reset: *remove
  railway:
    effect: remote
    default: help
    subcommands: {help: read, up deploy redeploy: release, variables: {prints: token}, delete down: *remove}
  firebase firebase-tools:
    effect: remote
    default: help
    flags: {-P --project --only: text, --dry-run: {dry: true}}
    subcommands:
      help: read
      serve emulators:*: run
      init use: network repo_write
      deploy hosting:channel:deploy hosting:clone appdistribution:distribute: release
      functions:secrets:access: {prints: token}
      firestore:delete database:remove: *remove
  supabase:
    effect: remote
    default: help
    flags: {--workdir: dir, --db-url: host, --linked: {adds: remote}, --dry-run: {dry: true}}
    subcommands:
      help: read
      start status test gen inspect seed: run
      init: repo_write
      stop: {effect: run, flags: {--no-backup: {effect: destructive, detail: would delete the local database}}}
      migration migrations: {effect: run, subcommands: {new squash: repo_write}}
      functions: {subcommands: {serve: run, new: repo_write, deploy: release}}
      db:
        subcommands:
          start lint: run
          diff: {effect: run, flags: {-f --file: {value: text, adds: repo_write}}}
          push: {effect: release, flags: {--local: {effect: run}}}
          reset: {effect: destructive, detail: would drop the data in the database, remedy: Apply new migrations with supabase migration up.}
      projects: {subcommands: {delete: *remove, api-keys: {prints: token}}}
  eas eas-cli: {effect: remote, default: help, subcommands: {help: read, init build:configure: network repo_write, whoami: network, submit update deploy: release, build: {flags: {--local: {effect: run}}}}}
  convex: {effect: remote, subcommands: {codegen: run repo_write, dev: network run repo_write, deploy: release}}
  kamal dokku eb amplify cf azd:
    effect: remote
    default: help
    subcommands: {help version: read, init: network repo_write, config codegen mock package local: run, deploy redeploy rollback publish push up: release}
  surge deployctl: release
  stripe: {effect: remote, default: help, subcommands: {help version: read, listen trigger: network run}}
  sentry-cli sentry: {effect: network, subcommands: {releases deploys: {verbs: {new finalize: release}}}}
  modal chalice vapor spin caprover mina shuttle: {effect: run, verbs: {deploy redeploy rollback: release}}
  zappa: {effect: remote, subcommands: {init package: run repo_write, deploy update rollback: release, undeploy: *remove}}
  func: {effect: run, subcommands: {azure: {effect: remote, verbs: {publish: release}}, deploy: release}}
  fastly: {effect: remote, subcommands: {help version: read, compute: {effect: run, subcommands: {publish deploy update: release}}}}
