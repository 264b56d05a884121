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
  pg_dropcluster pg_resetwal: &drop {effect: destructive, detail: would drop the data in the database}

  mysql mariadb mycli mysqlsh:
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
  clickhouse: {effect: run, subcommands: {client: {as: clickhouse-client}}}
  cockroach:
    effect: run
    flags: {--host --url: host}
    subcommands: {version: read, sql: {effect: read, language: sql, flags: {-e --execute: code, -f --file: script}}}
  usql: {effect: read, language: sql, operands: connection, flags: {-c --command: code, -f --file: script, -o --out: write}}
  ysqlsh: {as: psql}
  trino presto spark-sql beeline hive: {effect: run, language: sql, flags: {--server --hosts: host, -e --execute --command: code, -f --file: script}}
  sqlplus isql: {effect: run, language: sql}
  sqlite-utils: {effect: run, subcommands: {tables schema rows views indexes: read, drop-table: *drop}}
  gel edgedb: {effect: run, flags: {-H --host --dsn: host}, verbs: {wipe drop destroy: *drop}}
  influx:
    effect: run
    style: go
    language: sql
    flags: {-host: host, -execute: code}
    subcommands: {delete: *drop, bucket: {language: none, subcommands: {delete: *drop}}, write query: {language: none}}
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
