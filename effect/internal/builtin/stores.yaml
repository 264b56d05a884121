# Queues, caches, search engines and object stores.
commands:
  rabbitmqctl:
    effect: run
    subcommands:
      status cluster_status list_*: read
      reset force_reset purge_queue delete_queue delete_vhost: &purge {effect: destructive, detail: would delete the stored messages or data}
  rabbitmqadmin: {effect: run, flags: {-H --host: host}, subcommands: {list show: read, purge: *purge, delete: {subcommands: {queue vhost: *purge}}}}
  kafka-topics kafka-topics.sh: {effect: run, flags: {--bootstrap-server --zookeeper: host, --list --describe: {effect: read}, --delete: *purge}}
  kafka-delete-records kafka-delete-records.sh memcflush memflush: *purge
  kafka-console-* kafka-consumer-groups* kafka-configs* kcat kafkacat: {effect: run, flags: {--bootstrap-server -b: host}}
  rpk: {effect: run, flags: {--brokers: host}, subcommands: {topic: {subcommands: {list describe: read, delete trim-prefix: *purge}}}}
  nats: {effect: run, flags: {-s --server: host}, subcommands: {stream str s: {subcommands: {purge rm del: *purge}}}}
  celery: {effect: run, flags: {-A --app: text, -b --broker: host}, subcommands: {purge: *purge}}
  rq: {effect: run, flags: {-u --url: host}, subcommands: {empty: *purge}}
  etcdctl: {effect: run, flags: {--endpoints: host}, subcommands: {get version: read, del: {flags: {--prefix --from-key: *purge}}}}
  solr: {effect: run, subcommands: {status: read, delete: *purge}}
  mcli: {effect: run, flags: {--dry-run: {dry: true}}, subcommands: {rb: *purge, rm: {flags: {-r --recursive: *purge}}}}
