package evidence

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/suggest"
)

//go:generate go test -run TestThePublishedSchemaIsCurrent -update

// Schema returns the JSON Schema of a record, which is also published as
// record.schema.json. It is what all records share, and for each event what
// that one adds.
func Schema() []byte {
	root := commonSchema()
	root.Schema = "https://json-schema.org/draft/2020-12/schema"
	root.Title = "dhf evidence record"
	root.Properties["event_type"] = enum("The kind of record.", Events()...)
	for _, event := range Events() {
		root.AllOf = append(root.AllOf, &jsonschema.Schema{
			If:   &jsonschema.Schema{Properties: properties{"event_type": {Const: new(any(event))}}},
			Then: eventSchema(event),
		})
	}
	data, err := json.MarshalIndent(root, "", "  ")
	if err != nil {
		panic(err) // The schema is constant.
	}
	return append(data, '\n')
}

var resolvedSchemas sync.Map // Event to a resolver

type resolver = func() (*jsonschema.Resolved, error)

// resolve returns all that [Schema] asks of an event. Resolving the parts for
// the other events too would only slow a short-lived process.
func resolve(event Event) (*jsonschema.Resolved, error) {
	cached, ok := resolvedSchemas.Load(event)
	if !ok {
		if !slices.Contains(Events(), event) {
			return nil, errors.New("unknown event: " + suggest.Instead(event, Events()))
		}
		cached, _ = resolvedSchemas.LoadOrStore(event, sync.OnceValues(func() (*jsonschema.Resolved, error) {
			schema, own := commonSchema(), eventSchema(event)
			maps.Copy(schema.Properties, own.Properties)
			schema.Required = append(schema.Required, own.Required...)
			return schema.Resolve(nil)
		}))
	}
	once, _ := cached.(resolver)
	return once()
}

func validate(event Event, doc any) error {
	schema, err := resolve(event)
	if err != nil {
		return err
	}
	return schema.Validate(doc)
}

type properties = map[string]*jsonschema.Schema

func commonSchema() *jsonschema.Schema {
	return object(properties{
		"schema_version": {Const: new(any(SchemaVersion))},
		"seq":            {Type: "integer", Description: "The record's place in the log, from 1."},
		"id":             sized("A ULID.", 26),
		"timestamp":      instant("When it happened, in UTC."),
		"session_id":     str("The agent session; empty for what a person or the store did."),
		"subagent":       str("The subagent that acted."),
		"cwd":            str("The working directory."),
		"root":           str("The governed folder."),
		"lane":           str("The lane."),
		"phase":          str("The phase; empty if none was resolved."),
		"reason":         str("Why, in words."),
		"truncated":      {Type: "boolean", Description: "The record was cut to fit 8 KiB."},
		"prev_hash":      sized("The hash of the record before; zeros for the first.", hashSize),
		"hash":           sized(`The SHA-256 of this line's bytes before ,"hash":.`, hashSize),
	}, "schema_version", "seq", "id", "timestamp", "event_type", "session_id", "cwd", "lane", "phase", "prev_hash", "hash")
}

func eventSchema(event Event) *jsonschema.Schema {
	switch event {
	case GuardrailDecision:
		return decisionSchema()
	case Approval:
		return object(properties{
			"decision":    enum("The person's answer.", Granted, Denied),
			"approval_id": str("The request that was answered."),
			"command":     str("The call that asked."),
			"expires":     instant("When the approval ends."),
		}, "decision", "approval_id")
	case Declaration, Setting:
		return object(properties{"expires": instant("When it ends."), "plan": list("The globs of a frozen plan.", str(""))})
	case VerificationResult:
		return object(properties{
			"command":        str("The check."),
			"exit_code":      {Type: "integer", Description: "Its exit code."},
			"output":         str("Its key output."),
			"content_digest": str("The content of the worktree that it checked."),
		})
	case SentBack:
		return object(properties{
			"decision":       enum("Always a block.", Block),
			"gate":           str("The gate whose refusal decided."),
			"content_digest": str("The content of the worktree that was refused."),
		})
	case UnverifiedStop:
		return object(properties{"content_digest": str("The content of the worktree that was left unverified.")})
	case Compaction:
		return object(properties{"compactions": {Type: "integer", Description: "The session's compactions so far."}})
	case Handoff, Resume:
		return object(properties{
			"checkpoint":     str("The checkpoint."),
			"successor":      str("The one successor, after a compaction."),
			"compactions":    {Type: "integer", Description: "The session's compactions so far."},
			"commit":         str("The commit that was checked out."),
			"content_digest": str("The content of the worktree that was verified."),
			"changed_files":  list("The files that the work changed.", str("")),
			"blockers":       list("What stands in the way.", str("")),
			"next_task":      str("The next safe task."),
		})
	case LogSeal:
		return object(properties{
			"sealed_digest": sized("The SHA-256 of the torn bytes before this record.", hashSize),
			"lost_seq":      {Type: "integer", Description: "The record that they are left of, if it had been written whole."},
		}, "sealed_digest")
	default:
		return object(properties{"pruned_through": {Type: "integer", Description: "The seq of the last record deleted."}}, "pruned_through")
	}
}

func decisionSchema() *jsonschema.Schema {
	effect := object(properties{
		"category": str("The kind of effect, such as read, repo_write or destructive."),
		"args":     list("The program's expanded arguments.", str("")),
		"own":      {Type: "boolean", Description: "A dhf command that anyone may run."},
		"rating": {
			Type: "object", Description: "What the policy said: tier, rule, approval, reason and remedy.",
			Required: []string{"tier"},
		},
	}, "category")
	effect.AdditionalProperties = str("Any of needs, words, detail, remedy, program, dir, access, path, zone, remote and branch.")
	return object(properties{
		"decision":      enum("Whether the call could run.", Allow, Block),
		"gate":          str("The gate whose refusal decided."),
		"risk_tier":     enum("The highest tier among the effects.", gate.Low, gate.Medium, gate.High),
		"rule":          str("The policy's rule behind the refusal."),
		"tool_name":     str("The tool, as the host names it."),
		"command":       str("The shell text, without heredoc bodies."),
		"effects":       list("What the call would do.", effect),
		"shadow":        list("The refusals that shadow gates would have made.", object(nil, "gate", "reason")),
		"policy_digest": str("The policy in force."),
		"approval_id":   str("The request that was opened or spent."),
	}, "decision", "risk_tier")
}

func object(p properties, required ...string) *jsonschema.Schema {
	return &jsonschema.Schema{Type: "object", Properties: p, Required: required}
}

func str(description string) *jsonschema.Schema {
	return &jsonschema.Schema{Type: "string", Description: description}
}

func sized(description string, length int) *jsonschema.Schema {
	return &jsonschema.Schema{Type: "string", Description: description, MinLength: &length, MaxLength: &length}
}

func instant(description string) *jsonschema.Schema {
	return &jsonschema.Schema{Type: "string", Description: description, Format: "date-time"}
}

func list(description string, items *jsonschema.Schema) *jsonschema.Schema {
	return &jsonschema.Schema{Type: "array", Description: description, Items: items}
}

func enum[S ~string](description string, values ...S) *jsonschema.Schema {
	return &jsonschema.Schema{Description: description, Enum: mapped(values, func(v S) any { return string(v) })}
}
