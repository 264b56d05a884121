package e2e

import "strings"

// A host is how to run one real agent host offline, and how its model calls tools.
type host struct {
	name string
	args []string
	// env and settings point the host at the model, whose address stands for {url}.
	env      []string
	settings map[string]string

	dialect dialect
	aside   func(request string) bool

	shell func(command string) turn
	write func(path string) turn
	// delegate hands work to a subagent and waits for it, and report ends that work.
	delegate, report turn
	// compacts means that the host tells hooks of a compaction.
	compacts bool
	// loginShell means that the agent's PATH is not the host's.
	loginShell bool
}

var hosts = []*host{&claudeCode, &codex, &gemini, &copilot}

const task = "Do the task."

var claudeCode = host{
	name: "claude-code",
	args: []string{"claude", "-p", task, "--permission-mode", "manual", "--allowedTools", "Bash,Write,Agent"},
	env: []string{
		"ANTHROPIC_BASE_URL={url}", "ANTHROPIC_API_KEY=dummy",
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1", "DISABLE_TELEMETRY=1",
	},
	dialect: anthropicMessages,
	aside:   func(request string) bool { return offersNoTools(request) || asksLast(request, "<summary>") },
	shell:   func(command string) turn { return turn{tool: "Bash", args: object{"command": command}} },
	write: func(path string) turn {
		return turn{tool: "Write", args: object{"file_path": path, "content": "new\n"}}
	},
	delegate: turn{tool: "Agent", args: object{
		"description": "Help", "prompt": "Do a part.", "subagent_type": "general-purpose", "run_in_background": false,
	}},
	report:   done,
	compacts: true,
}

var codex = host{
	name: "codex",
	args: []string{"codex", "exec", "--sandbox", "workspace-write", task},
	env:  []string{"SCRIPTED_KEY=dummy"},
	settings: map[string]string{"~/.codex/config.toml": `model = "gpt-5.5"
model_provider = "scripted"
model_auto_compact_token_limit = 50000
check_for_update_on_startup = false

[analytics]
enabled = false

[features]
plugins = false

[model_providers.scripted]
name = "scripted"
base_url = "{url}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
`},
	dialect: openAIResponses,
	aside:   offersNoTools,
	shell: func(command string) turn {
		return turn{tool: "exec_command", args: object{"cmd": command, "yield_time_ms": 30_000}}
	},
	write: func(path string) turn {
		return turn{tool: "apply_patch", args: "*** Begin Patch\n*** Add File: " + path + "\n+new\n*** End Patch\n"}
	},
	compacts:   true,
	loginShell: true,
}

var gemini = host{
	name: "gemini",
	args: []string{"gemini", "--model", "gemini-2.5-pro", "--yolo", "--prompt", task},
	env:  []string{"GOOGLE_GEMINI_BASE_URL={url}", "GEMINI_API_KEY=dummy", "GEMINI_CLI_TRUST_WORKSPACE=true"},
	settings: map[string]string{"~/.gemini/settings.json": `{
  // The hook has to live beside comments.
  "security": {"auth": {"selectedType": "gemini-api-key"}},
  "model": {"disableLoopDetection": true},
  "privacy": {"usageStatisticsEnabled": false},
  "telemetry": {"enabled": false},
  "general": {"enableAutoUpdate": false}
}
`},
	dialect: geminiContent,
	aside:   offersNoTools,
	shell:   func(command string) turn { return turn{tool: "run_shell_command", args: object{"command": command}} },
	write: func(path string) turn {
		return turn{tool: "write_file", args: object{"file_path": path, "content": "new\n"}}
	},
	delegate: turn{tool: "invoke_agent", args: object{"agent_name": "generalist", "prompt": "Do a part."}},
	report:   turn{tool: "complete_task", args: object{"result": object{"response": "Done."}}},
}

var copilot = host{
	name: "copilot",
	args: []string{"copilot", "--prompt", task, "--allow-all"},
	env: []string{
		"COPILOT_PROVIDER_BASE_URL={url}/v1", "COPILOT_PROVIDER_API_KEY=dummy", "COPILOT_PROVIDER_MAX_PROMPT_TOKENS=128000",
		"COPILOT_MODEL=scripted", "COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false", "COPILOT_ALLOW_ALL=true",
	},
	dialect: openAIChat,
	aside:   func(request string) bool { return offersNoTools(request) || asksLast(request, "<overview>") },
	shell: func(command string) turn {
		return turn{tool: "bash", args: object{"command": command, "description": "Run it"}}
	},
	write: func(path string) turn { return turn{tool: "create", args: object{"path": path, "file_text": "new\n"}} },
	delegate: turn{tool: "task", args: object{
		"description": "Help", "prompt": "Do a part.", "agent_type": "general-purpose", "name": "helper", "mode": "sync",
	}},
	report:   done,
	compacts: true,
}

func withURL(text, url string) string { return strings.ReplaceAll(text, "{url}", url) }
