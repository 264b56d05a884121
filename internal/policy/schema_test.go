package policy_test

import (
	"encoding/json"
	"os"
	"regexp"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/dhfgate/dhf/internal/generated"
	"github.com/dhfgate/dhf/internal/policy"
	"github.com/dhfgate/dhf/tier"
)

const schemaFile = "../../docs/policy.schema.json"

func TestSchemaIsCurrent(t *testing.T) {
	want, err := json.MarshalIndent(policy.Schema(), "", "  ")
	require.NoError(t, err)
	generated.Check(t, schemaFile, append(want, '\n'))
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

// examples returns the policies in a page of the manual.
func examples(t *testing.T, page string) (texts []string) {
	t.Helper()
	for _, block := range regexp.MustCompile("(?s)```yaml\r?\n(.*?)```").FindAllStringSubmatch(read(t, page), -1) {
		if !regexp.MustCompile(`(?m)^cases:`).MatchString(block[1]) {
			texts = append(texts, block[1])
		}
	}
	require.NotEmpty(t, texts)
	return texts
}

func TestSchemaAgreesWithLoader(t *testing.T) {
	var schema jsonschema.Schema
	require.NoError(t, json.Unmarshal([]byte(read(t, schemaFile)), &schema))
	resolved, err := schema.Resolve(nil)
	require.NoError(t, err)
	verdicts := func(text string) (bySchema, byLoader error) {
		var value any
		require.NoError(t, yaml.Unmarshal([]byte(text), &value))
		_, byLoader = policy.Load(policy.Source{Text: text}, nil)
		return resolved.Validate(value), byLoader
	}

	good := append(examples(t, "../../docs/policy.md"), examples(t, "../../docs/commands.md")...)
	for _, text := range append(good, tier.DefaultPolicy(), layered, "rules:\nscope:\n") {
		bySchema, byLoader := verdicts(text)
		assert.NoError(t, bySchema, text)
		assert.NoError(t, byLoader, text)
	}
	for _, text := range []string{
		"rule: []", "version: 2", "[]", "rules: [{id: a, tier: low}]", "rules: [{id: a, when: 'true', tier: mild}]",
		"rules: [{id: a, when: 'true', tier: low, approval: maybe}]", "phases: {dev: {}}", "phases: {ship: {push: true}}",
		"scope: {root: a}", "plan: true", "verify: {a: b}", "commands: {a: {flags: {-b: {x: y}}}}", "tools: {a: {x: y}}",
		"workspaces: {/a: {workspaces: {}}}",
	} {
		bySchema, byLoader := verdicts(text)
		assert.Error(t, bySchema, text)
		assert.Error(t, byLoader, text)
	}
}

func TestManualHasEveryKey(t *testing.T) {
	manual, schema := read(t, "../../docs/policy.md"), policy.Schema()
	for object, prefix := range map[*jsonschema.Schema]string{
		schema: "`", schema.Definitions["rule"]: "`", schema.Definitions["places"]: "`scope.", schema.Definitions["plan"]: "`plan.",
	} {
		for key := range object.Properties {
			assert.Contains(t, manual, prefix+key+"`")
		}
	}
}
