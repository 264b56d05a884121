# ORMs and migration tools.
commands:
  prisma:
    effect: run
    default: help
    flags: {--schema --name: text, --url: host}
    subcommands:
      help version validate: read
      format init: {effect: repo_write, flags: {--check: {effect: read}}}
      studio: {env: &url {DATABASE_URL: host}}
      migrate: {env: *url, subcommands: {dev: run repo_write, reset: &drop {effect: destructive, detail: would drop the data in the database}}}
      db:
        env: *url
        subcommands:
          pull: {effect: run repo_write, flags: {--print: {effect: run}}}
          push: {flags: {--force-reset --accept-data-loss: *drop}}
          execute: {language: sql, flags: {--file: script}}
  drizzle-kit:
    effect: run
    subcommands:
      generate generate:* drop up: run repo_write
      pull introspect: {effect: run repo_write, env: *url}
      migrate studio: {env: *url}
      push push:*: {env: *url, flags: {--force: *drop}}
  typeorm typeorm-ts-node-* sequelize sequelize-cli knex mikro-orm:
    effect: run
    env: *url
    verbs:
      schema:drop schema:fresh migration:fresh db:drop db:migrate:undo:all: *drop
      migrate:rollback: {flags: {--all: *drop}}
      migration:generate migration:create migrate:make seed:make model:generate: run repo_write
  alembic:
    effect: run
    env: *url
    flags: {-c --config -m --message -x -n: text}
    subcommands: {revision merge init: run repo_write, downgrade: {verbs: {base: *drop}, flags: {--sql: {effect: run}}}}
  manage.py django-admin django:
    effect: run
    env: *url
    subcommands:
      makemigrations startapp startproject squashmigrations makemessages: {effect: run repo_write, flags: {--check --dry-run: {effect: run}}}
      migrate: {verbs: {zero: *drop}}
      dumpdata: {flags: {-o --output: write}}
      flush reset_db reset_schema: *drop
  migrate:
    effect: run
    style: go
    flags: {-database: host, -path -source -ext -dir: text}
    subcommands: {create: repo_write, drop: *drop, down: {flags: {-all: *drop}}}
  goose: {effect: run, style: go, env: {GOOSE_DBSTRING: connection}, flags: {-dir -table: text}, verbs: {create fix: repo_write, reset: *drop}}
  dbmate: {effect: run, env: *url, flags: {-u --url: host, -d -e -s: text}, subcommands: {new n dump: repo_write, drop: *drop}}
  sqlx diesel:
    effect: run
    env: *url
    flags: {-D --database-url: host}
    subcommands:
      database db: {subcommands: {drop reset: *drop}}
      migrate migration: {subcommands: {add generate: repo_write}}
      prepare: {effect: run repo_write, flags: {--check: {effect: run}}}
  atlas: {effect: run, flags: {-u --url: host, --dry-run: {dry: true}}, verbs: {clean: *drop, new hash: repo_write}}
  flyway liquibase: {effect: run, style: go, flags: {-url: host}, verbs: {clean drop-all dropAll: *drop}}
  flask: {effect: run, subcommands: {db: {as: alembic}}}
  ace: {effect: run, subcommands: {migration:fresh migration:reset migration:refresh db:wipe db:truncate: *drop}}
  phinx: {effect: run, subcommands: {rollback: {flags: {-t --target: text, -t=0 --target=0: *drop, --dry-run: {dry: true}}}}}
  sea-orm-cli: {effect: run, env: *url, subcommands: {migrate: {subcommands: {fresh refresh reset: *drop}}}}
  graphile-migrate buffalo: {effect: run, env: *url, verbs: {reset drop: *drop}}
