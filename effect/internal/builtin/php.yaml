# PHP, its package manager and its frameworks' consoles.
commands:
  composer:
    effect: run
    default: help
    flags: {-d --working-dir: dir, --dry-run: {dry: true}}
    subcommands:
      help show info validate why depends licenses: read
      outdated search audit: network
      install i: network run
      update u require remove create-project: network run repo_write
      config: {subcommands: {"github-oauth* gitlab-*token* gitlab-oauth* http-basic* bearer*": {prints: token, subcommands: {"**": run}}}}
      exec: {operands: command}
      run run-script: run
  php:
    effect: run
    language: other
    operands: script
    flags: {-r: code, -f: script, -d -S -t: text, -v -m -i --ini -l: {effect: read, language: none}}
    subcommands:
      artisan: {as: artisan}
      bin/console: {as: console}
  artisan:
    effect: run
    flags: {--pretend: {dry: true}}
    subcommands: {migrate:fresh migrate:reset migrate:refresh db:wipe queue:flush queue:clear: &drop {effect: destructive, detail: would drop the data in the database}, "make:*": run repo_write}
  php-cs-fixer pint phpcbf rector: {effect: run repo_write, flags: {--dry-run --test: {effect: run}}, subcommands: {check: run}}
  console: {effect: run, verbs: {doctrine:database:drop doctrine:schema:drop doctrine:fixtures:load d:d:d d:s:d d:f:l: *drop}}
  symfony: {effect: run, subcommands: {console: {as: console}, composer: {as: composer}, deploy cloud:deploy cloud:push: release}}
  sail: {effect: run, subcommands: {artisan art: {as: artisan}, down: {as: docker compose down}}}
  wp: {effect: run, flags: {--ssh: host}, subcommands: {db: {subcommands: {reset drop clean: *drop, query: {language: sql, operands: code}}}, site: {subcommands: {empty: *drop}}}}
  drush: {effect: run, verbs: {sql:drop sql-drop sql:create sql-create site:install site-install si: *drop}}
