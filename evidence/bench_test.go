package evidence_test

import (
	"testing"

	"github.com/dhfgate/dhf/evidence"
)

func BenchmarkAppend(b *testing.B) {
	log, _ := newLog(b, 0)
	r := call("go test ./... 2>&1 | tail -20")
	for name, store := range map[string]evidence.Store{"memory": evidence.NewMemory(), "file": log} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := evidence.Append(b.Context(), store, r); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
