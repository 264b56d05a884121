# Agent command lines. A switch that turns hooks off takes the new agent out of
# the guard's sight, so it is protected.
commands:
  claude claude-code:
    effect: subagent repo_write
    flags:
      ? >-
        --model --output-format --input-format --append-system-prompt --system-prompt --permission-mode --max-turns
        --allowedTools --allowed-tools --disallowedTools --disallowed-tools --session-id --agent --agents --add-dir
        --effort --fallback-model --json-schema --max-budget-usd -n --name --tools --plugin-dir --betas
      : text
      --settings --mcp-config: text
      --debug-file: write
      -v -h: {effect: read}
      --bare --safe-mode --restricted: &unguarded
        zone: protected
        detail: would start an agent with its hooks off
        remedy: Start it without that switch.
      --setting-sources=**user**project** --setting-sources=**project**user**: text
      --setting-sources --settings=**disableAllHooks**: &unguardedBy
        value: text
        zone: protected
        detail: would start an agent with its hooks off
        remedy: Start it without that switch.
    subcommands:
      help doctor logs: read
      stop kill rm: run
      purge: {effect: destructive, detail: would delete the project's transcripts and file history, flags: {--dry-run: {dry: true}}}
      update upgrade install: network run
      auth: {effect: run, subcommands: {status: read}}
      setup-token: {effect: network, prints: token}
      mcp: &extensions {effect: run, subcommands: {list ls get: read, add add-json remove: run repo_write}}
      plugin plugins: {effect: network run, subcommands: {list details validate: read, marketplace: {subcommands: {list: read}}}}
      config: {effect: read, subcommands: {set add remove rm: &settings {effect: read, zone: protected, detail: would change the settings that load an agent's hooks}}}
  codex:
    effect: subagent repo_write
    flags:
      -C --cd: dir
      -m --model -p --profile -s --sandbox -a --ask-for-approval -c --config --enable --disable --add-dir: text
      -i --image --output-schema: read
      -o --output-last-message: write
      -V -h: {effect: read}
      --ignore-user-config: *unguarded
      ? >-
        --disable=*hooks -c=features.*hooks*=*false* --config=features.*hooks*=*false* -c=features=**hooks** --config=features=**hooks**
        -c=hooks** --config=hooks**
      : *unguardedBy
    subcommands:
      help doctor: read
      completion: {effect: read, prints: setup}
      update: network run
      archive unarchive: run
      delete: {effect: destructive, detail: would delete a saved session, remedy: Use codex archive.}
      login logout: {effect: network, subcommands: {status: read}}
      apply a: network repo_write
      mcp plugin: *extensions
      features: {effect: read, subcommands: {enable disable: *settings}}
      sandbox: {effect: run, operands: command, subcommands: {linux macos windows: {operands: command}}}
  gemini gemini-cli qwen:
    effect: subagent repo_write
    flags:
      -m --model -p --prompt -i --prompt-interactive -o --output-format --approval-mode: text
      -v -h -l --list-extensions --list-sessions --list-models: {effect: read}
      --skip-trust: *unguarded
    subcommands:
      mcp extensions extension skills skill: *extensions
      hooks hook: *settings
  copilot:
    effect: subagent repo_write
    flags:
      -C: dir
      -p --prompt -i --interactive -n --name --mode --model --agent --allow-tool --deny-tool --add-dir: text
      -v -h: {effect: read}
      --config-dir: *unguardedBy
    subcommands:
      help version: read
      completion: {effect: read, prints: setup}
      login update: network run
      mcp plugin skill: *extensions
      # A key alone prints its value, and a second word sets it.
      config: {effect: read, flags: {--rm: *settings}, subcommands: {"**": {subcommands: {"**": *settings}}}}
  opencode:
    effect: subagent repo_write
    flags: {-m --model --agent: text, --dir: dir, -v -h: {effect: read}, --pure: *unguarded}
    subcommands: {models stats export: read, upgrade auth: network run, mcp: *extensions}
  aider cursor-agent amp crush cline droid auggie kiro-cli openhands:
    effect: subagent repo_write
    flags: {-h: {effect: read}}
  coderabbit cr llm: network run
