# yaml-language-server: $schema=../../docs/policy.schema.json
# Only the ship phase, which an agent cannot declare, has the network.
version: 1
phases:
  research: {network: false}
  development: {network: false}
