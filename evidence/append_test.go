package evidence_test

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/generated"
	"github.com/dhfgate/dhf/internal/seeded"
)

const published = "record.schema.json"

func TestThePublishedSchemaIsCurrent(t *testing.T) {
	generated.Check(t, published, evidence.Schema())
}

func TestTheSchemaNamesEveryField(t *testing.T) {
	for _, of := range []reflect.Type{reflect.TypeFor[evidence.Record](), reflect.TypeFor[gate.Effect](), reflect.TypeFor[gate.Rating]()} {
		for field := range of.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			assert.True(t, name == "-" || strings.Contains(string(evidence.Schema()), name), name)
		}
	}
}

// filled returns a record of the event with text in every field that takes free
// text, and n items in every list. It goes by reflection, to catch a new field
// that redaction or cutting does not know.
func filled(event evidence.Event, text func() string, n int) evidence.Record {
	var fill func(reflect.Value)
	fill = func(v reflect.Value) {
		switch {
		case !v.CanSet():
		case v.Kind() == reflect.String:
			v.SetString(text())
		case v.Kind() == reflect.Int, v.Kind() == reflect.Int64:
			v.SetInt(math.MinInt32)
		case v.Kind() == reflect.Bool:
			v.SetBool(true)
		case v.Kind() == reflect.Slice:
			v.Set(reflect.MakeSlice(v.Type(), n, n))
			for i := range n {
				fill(v.Index(i))
			}
		case v.Kind() == reflect.Struct:
			for _, field := range v.Fields() {
				fill(field)
			}
		}
	}
	r := evidence.Record{ExitCode: new(1), Expires: time.Now()}
	fill(reflect.ValueOf(&r).Elem())
	r.Event, r.Decision, r.RiskTier, r.Truncated = event, evidence.Block, gate.High, false
	if event == evidence.Approval {
		r.Decision = evidence.Granted
	}
	return r
}

func line(t require.TestingT, r evidence.Record) []byte {
	_, line, err := r.Link(r.Seq-1, r.PrevHash)
	require.NoError(t, err)
	return line
}

func TestEveryFieldIsRedacted(t *testing.T) {
	const text = "https://me:hunter@example.com"
	for _, n := range []int{1, 50} {
		given := filled(evidence.GuardrailDecision, func() string { return text }, n)
		before := line(t, given)
		assert.NotContains(t, string(line(t, add(t, evidence.NewMemory(), given))), "hunter")
		assert.Equal(t, before, line(t, given), "the caller's record is left alone")
	}
}

func TestExpandedCredentialsAreRedacted(t *testing.T) {
	r := evidence.NewRecord(evidence.GuardrailDecision, &gate.Session{Env: []string{"API_TOKEN=inherited-1"}})
	r.Decision, r.RiskTier = evidence.Allow, gate.Medium
	r.Command = `SECRET=assigned-2; tool "$API_TOKEN" "$SECRET" --password "$(cat file)"`
	r.Effects = []gate.Effect{{Program: "tool", Args: []string{"inherited-1", "assigned-2", "--password", "flagged"}}}
	stored := add(t, evidence.NewMemory(), r)
	assert.Equal(t, []string{"[REDACTED]", "[REDACTED]", "--password", "[REDACTED]"}, stored.Effects[0].Args)
}

func TestACredentialOfTheEnvironmentIsRedactedWhenTypedOut(t *testing.T) {
	r := evidence.NewRecord(evidence.Declaration, &gate.Session{Env: []string{"DEPLOY_TOKEN=from-the-env"}})
	r.Reason = "try from-the-env"
	stored, err := evidence.Append(t.Context(), evidence.NewMemory(), r)
	require.NoError(t, err)
	assert.Equal(t, "try [REDACTED]", stored.Reason)
}

func TestAWeakPasswordLeavesTheGuardsOwnNames(t *testing.T) {
	r := evidence.Record{
		Event: evidence.GuardrailDecision, Decision: evidence.Block, RiskTier: gate.High, Phase: "development", Rule: "secret",
		Command: "DB_PASSWORD=secret API_TOKEN=development cat .env",
		Effects: []gate.Effect{{Category: gate.Secret, Rating: gate.Rating{Tier: gate.High, Rule: "secret"}}},
	}
	stored, err := evidence.Append(t.Context(), evidence.NewMemory(), r)
	require.NoError(t, err)
	assert.Equal(t, "DB_PASSWORD=[REDACTED] API_TOKEN=[REDACTED] cat .env", stored.Command)
	assert.Equal(t, []any{r.Phase, r.Rule, r.Effects}, []any{stored.Phase, stored.Rule, stored.Effects})
}

func TestHeredocBodiesInArgumentsAreNotStored(t *testing.T) {
	for given, want := range map[string]string{
		"ssh host 'cat > a <<EOF\nbody\nEOF' && ls":                  "ssh host 'cat > a <<EOF\n…' && ls",
		"sh -c \"cat <<-'end' >a\n\tbody\n\tendless\n\tend\nls\"":    "sh -c \"cat <<-'end' >a\n…\nls\"",
		"cat <<EOF\n…\nrm a\nssh host 'cat <<EOF\nbody\nEOF'":        "cat <<EOF\n…\nrm a\nssh host 'cat <<EOF\n…'",
		"`ssh host 'cat <<EOF\\nbody\\nEOF'` would act on a server.": "`ssh host 'cat <<EOF\\n…'` would act on a server.",
		"ssh host 'cat <<EOF\nbody that was c…":                      "ssh host 'cat <<EOF\n…",
		"python3 -c 'a = 1 << SHIFT\nprint(a)'":                      "python3 -c 'a = 1 << SHIFT\nprint(a)'",
		"cat <<<WORD\nls\nWORD":                                      "cat <<<WORD\nls\nWORD",
	} {
		r := evidence.Record{
			Event: evidence.GuardrailDecision, Decision: evidence.Allow, RiskTier: gate.Low,
			Command: given, Effects: []gate.Effect{{Category: gate.Run, Args: []string{given}}},
		}
		stored, err := evidence.Append(t.Context(), evidence.NewMemory(), r)
		require.NoError(t, err)
		assert.Equal(t, want, stored.Command)
		assert.Equal(t, []string{want}, stored.Effects[0].Args)
	}
}

func TestRedactionComesBeforeCutting(t *testing.T) {
	for pad := 4060; pad < 4100; pad++ {
		r := call(strings.Repeat("x", pad) + " https://me:hunter@example.com " + strings.Repeat("y", 9000))
		r.Reason = r.Command
		stored := add(t, evidence.NewMemory(), r)
		require.True(t, stored.Truncated)
		require.NotContains(t, string(line(t, stored)), "me:h")
	}
}

func TestAnyRecordIsAcceptedFitsAndMeetsThePublishedSchema(t *testing.T) {
	var schema jsonschema.Schema
	require.NoError(t, json.Unmarshal(readFile(t, published), &schema))
	resolved, err := schema.Resolve(nil)
	require.NoError(t, err)
	events := slices.DeleteFunc(evidence.Events(), func(e evidence.Event) bool { return e == evidence.LogSeal })

	seeded.Check(t, func(rt *rapid.T) {
		unit := rapid.OneOf(rapid.StringN(0, 8, -1), rapid.SampledFrom([]string{"\x01", "\xff", "\u2028", `"`, "a", "\x00"})).Draw(rt, "unit")
		text := strings.Repeat(unit, rapid.SampledFrom([]int{0, 1, 10, 30, 80, 3000}).Draw(rt, "times"))
		r := filled(rapid.SampledFrom(events).Draw(rt, "event"), func() string { return text }, rapid.IntRange(0, 6).Draw(rt, "items"))
		r.ApprovalID += "required"
		stored, err := evidence.Append(t.Context(), evidence.NewMemory(), r)
		require.NoError(rt, err)
		encoded := line(rt, stored)
		require.Less(rt, len(encoded), evidence.MaxRecordSize)

		var decoded any
		require.NoError(rt, json.Unmarshal(encoded, &decoded))
		require.NoError(rt, resolved.Validate(decoded))
		doc, size := evidence.Document(stored)
		validated, err := json.Marshal(doc)
		require.NoError(rt, err)
		require.JSONEq(rt, string(encoded), string(validated), "what is validated is what is stored")
		require.Greater(rt, size, len(encoded))
	})
}

func TestOnlyARecordOverTheLimitIsCut(t *testing.T) {
	r := call("ls")
	r.Command = strings.Repeat(`"a"`, 1400)
	stored := add(t, evidence.NewMemory(), r)
	assert.False(t, stored.Truncated)
	assert.Equal(t, r.Command, stored.Command)
}

func TestCuttingKeepsTheGravestEffects(t *testing.T) {
	args := slices.Repeat([]string{"some/file"}, 100_000)
	r := call("rm " + strings.Join(args, " "))
	r.Effects[0].Args = args
	r.Effects = slices.Repeat(r.Effects, len(args))
	r.Effects[77_777].Rating.Tier = gate.High
	stored := add(t, evidence.NewMemory(), r)
	assert.True(t, stored.Truncated)
	assert.True(t, strings.HasPrefix(stored.Command, r.Command[:2000]))
	assert.Equal(t, gate.High, stored.Effects[len(stored.Effects)-1].Rating.Tier)
}

func TestARecordOutsideTheSchemaNeverReachesTheStore(t *testing.T) {
	for want, r := range map[string]evidence.Record{
		`did you mean "handoff"`: {Event: "handof"},
		"risk_tier":              {Event: evidence.GuardrailDecision, Decision: evidence.Allow},
		"granted":                {Event: evidence.GuardrailDecision, Decision: evidence.Granted, RiskTier: gate.Low},
		"approval_id":            {Event: evidence.Approval, Decision: evidence.Denied},
	} {
		store := evidence.NewMemory()
		_, err := evidence.Append(t.Context(), store, r)
		assert.ErrorContains(t, err, want)
		assert.Empty(t, all(t, store))
	}
}
