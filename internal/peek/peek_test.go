package peek_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/internal/peek"
)

func FuzzNoTextPassesForAKey(f *testing.F) {
	for _, text := range []string{`","word":"false","n":2,"absent":`, `\"word\":\"`, `"word`, `word`, `\`} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		line, err := json.Marshal(map[string]any{"a": text, "b": []string{text, text}, "n": 1, "word": "true"})
		require.NoError(t, err)
		require.Equal(t, "true", string(peek.Word(line, "word")))
		require.EqualValues(t, 1, peek.Number(line, "n"))
		require.True(t, peek.Has(line, "b"))
		require.False(t, peek.Has(line, "absent"))
	})
}
