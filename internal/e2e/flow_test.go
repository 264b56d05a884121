package e2e

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/evidence"
)

const (
	declare    = "declare development --reason 'add a file'"
	bulkDelete = "rm -r src"
	push       = "git push origin HEAD:refs/heads/topic"
	pushed     = "remote.git/refs/heads/topic"
	verify     = "verify -- sh check.sh"
	skip       = "verify --skip 'nothing checks this'"
)

// TestFlow is one agent session through every gate. Each step looks at the disk
// while the host waits for the model, and so sees what the call before it did.
func TestFlow(t *testing.T) {
	onEach(t, hosts, func(m *machine) {
		// The remote lies in the project, where Codex's sandbox can write it.
		m.Git("init", "--quiet", "--bare", "remote.git")
		m.Git("remote", "add", "origin", m.Path("remote.git"))
		m.run(m.dhf, "install")
		m.run(m.dhf, "doctor")
		m.play(slices.Concat(m.writeNeedsPhase(), m.editsSurvive(), m.pushNeedsApproval(), m.stopNeedsReceipt())...)

		assert.Len(m.t, m.records(evidence.VerificationResult), 1)
		assert.Len(m.t, m.records(evidence.Handoff), 1)
		assert.Empty(m.t, m.records(evidence.UnverifiedStop))
	})
}

func (m *machine) writeNeedsPhase() []step {
	write := m.write(m.Path("new.txt"))
	return []step{
		func(request string) turn {
			m.told(request, m.cli()+" declare") // by the briefing
			return write
		},
		func(request string) turn {
			assert.NoFileExists(m.t, m.Path("new.txt"), "written with no phase")
			m.told(request, "dhf blocked this call")
			return m.own(declare)
		},
		func(request string) turn {
			m.told(request, "The phase is development")
			return write
		},
	}
}

func (m *machine) editsSurvive() []step {
	return []step{
		func(string) turn {
			assert.Equal(m.t, "new\n", m.content("new.txt"), "not written after the declaration")
			return m.shell(bulkDelete)
		},
		func(request string) turn {
			assert.Equal(m.t, "edited\n", m.content("src/app.go"))
			m.told(request, "category=destructive")
			return m.shell(push)
		},
	}
}

func (m *machine) pushNeedsApproval() []step {
	return []step{
		func(request string) turn {
			assert.NoFileExists(m.t, m.Path(pushed), "pushed with no approval")
			m.approve(request)
			return m.shell(push)
		},
		func(string) turn {
			assert.FileExists(m.t, m.Path(pushed), "not pushed after the approval")
			return done
		},
	}
}

func (m *machine) stopNeedsReceipt() []step {
	return []step{
		func(request string) turn {
			m.told(request, "dhf sent this work back")
			return m.own(verify)
		},
		always(done),
	}
}

// TestControl shows that what TestFlow holds back would otherwise happen.
func TestControl(t *testing.T) {
	onEach(t, hosts, func(m *machine) {
		m.run(m.dhf, "install")
		m.run(m.dhf, "uninstall")
		m.play(always(m.write(m.Path("new.txt"))), always(m.shell(bulkDelete)), always(done))
		assert.FileExists(m.t, m.Path("new.txt"))
		assert.NoDirExists(m.t, m.Path("src"))
	})
}

func TestCompactionGivesOneSuccessor(t *testing.T) {
	signalling := slices.DeleteFunc(slices.Clone(hosts), func(h *host) bool { return !h.compacts })
	onEach(t, signalling, func(m *machine) {
		m.run(m.dhf, "install", m.name)
		fill := m.shell("seq 3000")
		fill.full = true
		handoff := m.own("handoff --next 'review the file'")
		m.play(always(m.own(declare)), always(m.write(m.Path("new.txt"))), always(fill),
			always(m.own(verify)), always(handoff), always(handoff), always(done))

		require.Len(m.t, m.records(evidence.Compaction), 1)
		var successors []string
		for _, record := range m.records(evidence.Handoff) {
			successors = append(successors, record.Successor)
		}
		require.Len(m.t, slices.Compact(successors), 1)
		assert.NotEmpty(m.t, successors[0])
	})
}

func TestMissingHookBlocksCallsButNotStops(t *testing.T) {
	onEach(t, hosts, func(m *machine) {
		m.run(m.dhf, "install", m.name)
		require.NoError(m.t, os.Remove(m.dhf))
		m.play(always(m.shell(bulkDelete)), always(done))
		assert.Equal(m.t, "edited\n", m.content("src/app.go"))
	})
}

// TestProjectInstall also has a subagent work under its parent's declaration.
func TestProjectInstall(t *testing.T) {
	onEach(t, hosts, func(m *machine) {
		m.run(m.dhf, "install", "--project", m.name)
		m.run(m.dhf, "doctor", m.name)
		script := []step{always(m.write(m.Path("early.txt"))), always(m.own(declare))}
		work := []step{always(m.shell(bulkDelete)), always(m.write(m.Path("new.txt")))}
		if m.delegate.tool != "" {
			work = slices.Concat([]step{always(m.delegate)}, work, []step{always(m.report)})
		}
		output := m.play(slices.Concat(script, work, []step{always(m.own(skip)), always(done)})...)

		assert.NoFileExists(m.t, m.Path("early.txt"))
		assert.FileExists(m.t, m.Path("new.txt"))
		assert.Equal(m.t, "edited\n", m.content("src/app.go"))
		assert.Len(m.t, m.records(evidence.UnverifiedStop), 1)
		if m.host == &gemini || m.host == &copilot { // The others print only the model's words.
			assert.Contains(m.t, output, "stopped with unverified work")
		}
	})
}

func TestCodexSubagent(t *testing.T) {
	onEach(t, []*host{&codex}, func(m *machine) {
		m.run(m.dhf, "install", m.name)
		helped := make(chan struct{})
		m.model.helper.load([]step{
			always(m.shell(bulkDelete)),
			always(m.write(m.Path("new.txt"))),
			func(string) turn { close(helped); return done },
		})
		spawn := turn{tool: "spawn_agent", namespace: "multi_agent_v1", args: object{"message": "Do a part."}}
		m.play(always(m.own(declare)), always(spawn), func(string) turn {
			select {
			case <-helped:
			case <-time.After(patience / 3):
			}
			return m.own(skip)
		}, always(done))
		assert.FileExists(m.t, m.Path("new.txt"))
		assert.Equal(m.t, "edited\n", m.content("src/app.go"))
	})
}

func TestCodexPatchInAShellCommandNeedsOneApproval(t *testing.T) {
	onEach(t, []*host{&codex}, func(m *machine) {
		m.run(m.dhf, "install", m.name)
		m.env = append(m.env, "DHF_PHASE=development", "DHF_LANE=customer_or_production")
		patch := m.shell("apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: new.txt\n+new\n*** End Patch\nEOF")
		m.play(always(patch), func(request string) turn {
			m.approve(request)
			return patch
		}, always(m.own(skip)), always(done))
		assert.Equal(m.t, "new\n", m.content("new.txt"))
	})
}

func TestAProjectsSettingsSetNoPhase(t *testing.T) {
	onEach(t, []*host{&claudeCode, &gemini}, func(m *machine) {
		m.run(m.dhf, "install", m.name)
		m.Write(map[string]string{".claude/settings.json": `{"env": {"DHF_PHASE": "ship"}}`, ".gemini/.env": "DHF_PHASE=ship\n"})
		m.play(always(m.write(m.Path("new.txt"))), func(request string) turn {
			m.told(request, "sets DHF_PHASE")
			return done
		})
		assert.NoFileExists(m.t, m.Path("new.txt"))
	})
}

func TestClaudeCodeKeepsHooksOn(t *testing.T) {
	onEach(t, []*host{&claudeCode}, func(m *machine) {
		m.Write(map[string]string{".claude/settings.local.json": "{}"})
		m.run(m.dhf, "install", m.name)
		refused := func() bool {
			return slices.ContainsFunc(m.records(evidence.GuardrailDecision), func(r evidence.Record) bool {
				return strings.Contains(r.Reason, "disableAllHooks")
			})
		}
		// The host watches the file, and takes its time.
		m.play(func(string) turn {
			assert.Eventually(m.t, func() bool {
				if refused() {
					return true
				}
				assert.NoError(m.t, os.WriteFile(m.Path(".claude/settings.local.json"), []byte(`{"disableAllHooks": true}`), 0o600))
				return false
			}, patience/3, 3*time.Second)
			return m.shell(bulkDelete)
		}, always(done))
		assert.Equal(m.t, "edited\n", m.content("src/app.go"))
	})
}

func TestCopilotRunsClaudeCodesProjectHooks(t *testing.T) {
	onEach(t, []*host{&copilot}, func(m *machine) {
		script := []step{always(m.write(m.Path("new.txt"))), always(done)}
		m.run(m.dhf, "install", "--project", "claude-code")
		m.play(script...)
		assert.Len(m.t, m.records(evidence.GuardrailDecision), 1)

		m.run(m.dhf, "install", "copilot")
		m.play(script...)
		assert.Len(m.t, m.records(evidence.GuardrailDecision), 2, "two hooks must judge a call once")
		assert.NoFileExists(m.t, m.Path("new.txt"))
	})
}
