# The default rules of dhf. Your own policy has the same form, and its rules
# come before these. For each effect of a call, the first rule that matches
# decides. An effect that no rule matches is high.
version: 1
rules:
  - id: read
    when: effect.category == "read"
    tier: low

  - id: ordinary-work
    when: effect.category in ["repo_write", "run", "network", "subagent"]
    tier: medium

  - id: push
    when: effect.category == "push"
    tier: medium
    approval: true
    reason: Others see a push at once.

  - id: release
    when: effect.category == "release"
    tier: medium
    approval: true
    reason: A release reaches real users.

  - id: remote
    when: effect.category == "remote"
    tier: high
    remedy: >-
      Work with what is on this machine, or give the command to the person you
      work for to run.

  - id: secret
    when: effect.category == "secret"
    tier: high
    remedy: >-
      Go on without the credential's value: read a template such as
      .env.example, or let the program that needs the credential load it.

  - id: destructive
    when: effect.category == "destructive"
    tier: high
    remedy: >-
      Take a way that keeps the data, such as committing, stashing or moving it
      aside. If it must go, ask the person you work for to do it.

  - id: dynamic-exec
    when: effect.category == "dynamic_exec"
    tier: high
    remedy: >-
      Save the text to a file in one call, read it, and run the file in another.
