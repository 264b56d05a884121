# The hosts' built-in tools. Copilot CLI also reports its tools under Claude
# Code's names with its own fields, so those entries list both.
tools:
  # Shells.
  Bash Monitor bash: {effect: read, input: {command: shell, workdir cwd: dir, ws.url: url}}
  run_shell_command: {effect: read, input: {command: shell, dir_path directory cwd workdir: dir}}
  exec_command shell_command: {effect: read, input: {cmd command: shell, workdir cwd: dir}}
  write_stdin write_bash: run

  # Reading and searching.
  Read NotebookRead view view_image read_file: {effect: read, input: {file_path notebook_path absolute_path path: read}}
  read_many_files: {effect: read, input: {paths include: read}}
  Grep grep rg grep_search search_file_content: {effect: read, input: {path paths dir_path: read, glob include include_pattern: pattern}}
  Glob LS glob list_directory list_dir: {effect: read, input: {path paths dir_path: name}}
  LSP lsp mcp__ide__getDiagnostics: read

  # Writing.
  Write create write_file: {effect: read, input: {file_path path: write}}
  Edit MultiEdit NotebookEdit edit replace: {effect: read, input: {file_path notebook_path path: edit}}
  apply_patch: {effect: read, language: patch, input: {command input patch: code}}
  EnterWorktree ExitWorktree: repo_write

  # The web, and servers that the host is connected to.
  WebFetch: {effect: read, input: {url: url}}
  web_fetch WebSearch web_search google_web_search fetch_copilot_cli_documentation: network
  ReadMcpResourceTool read_mcp_resource: network
  RemoteTrigger: remote

  # Giving work to another agent.
  Agent Task Workflow TeamCreate: subagent
  spawn_agent send_input resume_agent collaborationspawn_agent collaborationfollowup_task: subagent
  invoke_agent delegate_to_agent codebase_investigator: subagent
  task write_agent: subagent

  # Claude Code's bookkeeping.
  TodoWrite TodoRead TaskCreate TaskGet TaskList TaskUpdate TaskOutput TaskStop BashOutput KillShell KillBash: read
  EnterPlanMode ExitPlanMode AskUserQuestion Skill SlashCommand ToolSearch ListMcpResourcesTool StructuredOutput: read
  SendMessage ListAgents TeamDelete ReportFindings CronCreate CronDelete CronList ScheduleWakeup PushNotification Sleep: read

  # Codex's.
  update_plan update_goal get_goal create_goal tool_search wait wait_agent close_agent list_agents list_agent_models: read
  collaborationwait_agent collaborationsend_message collaborationinterrupt_agent collaborationlist_agents: read
  request_user_input request_user_input_async send_message_to_user_async clock.sleep clocksleep: read
  list_mcp_resources list_mcp_resource_templates: read

  # Gemini CLI's.
  write_todos update_topic enter_plan_mode exit_plan_mode activate_skill ask_user save_memory complete_task: read
  list_background_processes read_background_output get_internal_docs cli_help: read

  # Copilot CLI's. Its tool "sql" is left to the hook, since elsewhere that name means a real database.
  read_bash stop_bash list_bash read_agent skill session_store_sql: read
  report_intent update_todo store_memory task_complete think: read
