# yaml-language-server: $schema=../../docs/policy.schema.json
version: 1
rules:
  # First, so that no later rule makes a way into the folder.
  - id: private-notes
    when: effect.path.under("~/private")
    tier: high
    reason: That folder is private.
    remedy: Ask for the part that you need.

  - id: ask-first
    when: effect.category in ["destructive", "remote"]
    tier: medium
    approval: true
    reason: This is hard to undo.

  - id: feature-pushes
    when: >-
      effect.category == "push" && effect.access != "delete" &&
      effect.remote == "origin" && effect.branch.glob("{feature,fix}/**")
    tier: medium
