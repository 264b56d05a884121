# Database clients and migration tools. A database on another host is remote.
commands:
  psql pgcli:
    effect: read
    language: sql
    env: &pgenv {PGHOST PGHOSTADDR: host}
    flags:
      -h --host: host
      -c --command: code
      -f --file: script
      -o --output -L --log-file: write
      -d --dbname: connection
      -U --username -p --port -v --set --variable -P --pset -F --field-separator -R --record-separator -T --table-attr: text
      -l --list -V: {language: none}
    operands: connection
  pg_dump pg_dumpall:
    effect: read
    env: *pgenv
    operands: connection
    flags:
      -h --host: host
      -d --dbname: connection
      -f --file: write
      -U --username -p --port -F --format -j --jobs -Z --compress -E --encoding --role --section: text
      -t --table -T --exclude-table --exclude-table-data -n --schema -N --exclude-schema: text
  pg_isready: {effect: read, env: *pgenv, flags: {-h --host: host}}
  pg_restore:
    effect: run
    env: *pgenv
    flags:
      -h --host: host
      -d --dbname: connection
      -U -p -F -j -n -t: text
      -f --file: write
      -l --list: {effect: read}
      -c --clean: {effect: destructive, detail: would drop the tables that it restores}
  createdb createuser dropuser vacuumdb reindexdb pgbench: {effect: run, env: *pgenv, flags: {-h --host: host}}
  dropdb:
    effect: destructive
    detail: would drop the database
    remedy: Create a database with a new name instead.
    env: *pgenv
    flags: {-h --host: host}
  pg_ctl initdb: {effect: run, flags: {-D --pgdata: text, -l --log: write}, subcommands: {status: read}}
  pg_config pg_lsclusters: read
  pg_dropcluster: &drop {effect: destructive, detail: would drop the data in the database}

  mysql mariadb mycli:
    effect: read
    language: sql
    env: {MYSQL_HOST: host}
    flags:
      -h --host: host
      -e --execute: code
      -u --user -P --port -D --database -S --socket: text
      --init-command: code
      --tee: append
      -p --password: "text?"
      --defaults-file --defaults-extra-file: name
      -V: {language: none}
  mysqldump mariadb-dump mysqlshow: {effect: read, flags: {-h --host: host, -u -P: text, -p: "text?", -r --result-file: write}}
  mysqladmin mariadb-admin: {effect: run, flags: {-h --host: host, -u -P: text, -p: "text?"}, subcommands: {ping status version processlist: read, drop: *drop}}
  sqlite3 sqlite duckdb litecli:
    effect: read
    style: go
    language: sql
    operands: database code...
    flags: {-cmd -c: code, -init: script, -separator -newline -nullvalue -maxsize -mmap -nonce -vfs: text, -lookaside -pagecache: text text}
  sqlcmd: {effect: read, language: sql, flags: {-S: host, -Q -q: code, -i: script, -o: write, -U -P -d: text}}
  clickhouse-client: {effect: read, language: sql, flags: {-h --host: host, -q --query: code, --queries-file: script}}
  cqlsh: {effect: read, language: sql, operands: host text, flags: {-e --execute: code, -f --file: script, -u -p -k: text}}
  mongosh mongo:
    effect: read
    language: sql
    operands: connection script...
    flags: {--host: host, --eval: code, -f --file: script, --port -u --username -p --password --authenticationDatabase: text}
  mongodump mongoexport: {effect: run, flags: {-h --host --uri: host, -o --out: write}}
  mongorestore mongoimport: {effect: run, flags: {-h --host --uri: host, --drop: *drop}}
  redis-cli valkey-cli keydb-cli:
    effect: read
    language: sql
    operands: code...
    flags:
      -h -u: host
      -p -n -a -s -r -i -d --user --pass --pattern --count: text
      -D --sni --tls-ciphers --quoted-pattern --pipe-timeout --memkeys-samples: text
      --cacert --cacertdir --cert --key: name
      --eval --cluster: {value: text, effect: run, language: none}
      --rdb --functions-rdb: {value: write, language: none}
      --scan --bigkeys --memkeys --hotkeys --stat --latency --latency-history -v: {language: none}
  turso pscale neonctl neon: {effect: remote, default: help, subcommands: {help version: read, dev: run}}

  prisma:
    effect: run
    default: help
    flags: {--schema --name: text, --url: host}
    subcommands:
      help version validate: read
      format init: {effect: repo_write, flags: {--check: {effect: read}}}
      studio: {env: &url {DATABASE_URL: host}}
      migrate: {env: *url, subcommands: {dev: run repo_write, reset: *drop}}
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
