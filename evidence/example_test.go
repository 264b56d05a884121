package evidence_test

import (
	"context"
	"fmt"
	"log"

	"github.com/dhfgate/dhf/evidence"
	"github.com/dhfgate/dhf/gate"
)

func Example() {
	ctx, store := context.Background(), evidence.NewMemory()

	r := evidence.NewRecord(evidence.GuardrailDecision, &gate.Session{ID: "s1", Dir: "/project"})
	r.Decision, r.Gate, r.RiskTier = evidence.Block, "tier", gate.High
	r.Command = "psql postgres://admin:hunter2@db.example.com/app"
	if _, err := evidence.Append(ctx, store, r); err != nil {
		log.Fatal(err)
	}

	for r, err := range store.Records(ctx, evidence.Filter{Decision: evidence.Block}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(r.Seq, r.Gate, r.Command)
	}
	audit, err := evidence.Verify(ctx, store)
	fmt.Println("sound:", err == nil && audit.Fault == nil)
	// Output:
	// 1 tier psql postgres://admin:[REDACTED]@db.example.com/app
	// sound: true
}
