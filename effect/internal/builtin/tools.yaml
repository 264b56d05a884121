# The tools of agent hosts.
tools:
  Bash Monitor: {effect: read, input: {command: shell}}
  Read: {effect: read, input: {file_path: read}}
  Grep: {effect: read, input: {path: read}}
  Glob: {effect: read, input: {path: name}}
  Write Edit MultiEdit: {effect: read, input: {file_path: write}}
  NotebookEdit: {effect: read, input: {notebook_path: write}}
  WebFetch: {effect: read, input: {url: url}}
  WebSearch: network
  Agent Task: subagent
  Skill ToolSearch TodoWrite: read
