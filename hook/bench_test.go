package hook_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/dhfgate/dhf/hook"
	"github.com/dhfgate/dhf/internal/testhome"
)

// BenchmarkServe is all that a hook process does after start-up, for a file of each size.
func BenchmarkServe(b *testing.B) {
	for _, size := range []int{100, 1 << 20, 30 << 20} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			home := testhome.New(b, nil)
			handler := hook.Handler{Env: append(home.Env(), "DHF_PHASE=development")}
			payload := fmt.Sprintf(`{"session_id":"s1","cwd":%q,"tool_name":"Write","tool_input":{"file_path":"new","content":%q}}`,
				home.Root, strings.Repeat("x", size))
			var answer strings.Builder
			b.ReportAllocs()
			for b.Loop() {
				handler.Serve(b.Context(), "claude-code", strings.NewReader(payload), &answer, io.Discard)
			}
			require.Empty(b, answer.String())
		})
	}
}
