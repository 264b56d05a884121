// Fleet plays two machines whose guards share one PostgreSQL database: they write
// one chain of evidence, and compacted work gets one successor between them.
//
//	go run ./examples/fleet postgres://localhost/agents
package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/dhfgate/dhf"
	"github.com/dhfgate/dhf/evidence"
	evidencedb "github.com/dhfgate/dhf/evidence/postgres"
	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/phase"
	"github.com/dhfgate/dhf/transition"
	transitiondb "github.com/dhfgate/dhf/transition/postgres"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: fleet POSTGRES_URL")
	}
	if err := run(context.Background(), os.Args[1], os.Stdout); err != nil {
		log.Fatal(err)
	}
}

// newGuard is all that a machine needs. The tables are made on first use.
func newGuard(pool *pgxpool.Pool) (*dhf.Guard, error) {
	return dhf.New(dhf.Config{Evidence: evidencedb.New(pool), Transitions: transitiondb.New(pool)})
}

func run(ctx context.Context, url string, out io.Writer) error {
	var machines [2]*dhf.Guard
	for i := range machines {
		pool, err := pgxpool.New(ctx, url)
		if err != nil {
			return err
		}
		defer pool.Close()
		if machines[i], err = newGuard(pool); err != nil {
			return err
		}
	}
	project, err := os.MkdirTemp("", "fleet")
	if err != nil {
		return err
	}
	defer os.RemoveAll(project)
	session := gate.Session{ID: rand.Text(), Root: project, Phase: phase.Development}

	// The calls are only judged: nothing here runs them.
	for i, command := range []string{"go test ./...", "cat ~/.ssh/id_ed25519"} {
		outcome := machines[i].Check(ctx, gate.Call{Session: session, Command: command})
		if outcome.Err != nil {
			return outcome.Err
		}
		fmt.Fprintf(out, "machine %d: %s: allowed is %t\n", i+1, command, outcome.Allowed)
	}
	if err := handOver(ctx, machines, session, out); err != nil {
		return err
	}
	return audit(ctx, machines[0].Evidence(), session.ID, out)
}

// handOver has the second machine retry the first one's handoff, and then both resume it.
func handOver(ctx context.Context, machines [2]*dhf.Guard, session gate.Session, out io.Writer) error {
	if _, err := machines[0].Compacted(ctx, session); err != nil {
		return err
	}
	var successor string
	for i, guard := range machines {
		handoff := guard.Handoff(ctx, session, "write the release notes")
		if handoff.Checkpoint == nil {
			return errors.Join(errors.New(handoff.Message), handoff.Err)
		}
		successor = handoff.Checkpoint.Successor
		fmt.Fprintf(out, "machine %d: handed off to %s\n", i+1, successor)
	}
	for i, guard := range machines {
		switch checkpoint, err := guard.Resume(ctx, gate.Session{ID: rand.Text(), Root: session.Root}, successor); {
		case errors.Is(err, transition.ErrClaimed):
			fmt.Fprintf(out, "machine %d: the successor is taken\n", i+1)
		case err != nil:
			return err
		default:
			fmt.Fprintf(out, "machine %d: resumed, to %s\n", i+1, checkpoint.NextTask)
		}
	}
	return nil
}

// audit reads, on one machine, what both have recorded.
func audit(ctx context.Context, store evidence.Store, sessionID string, out io.Writer) error {
	for r, err := range store.Records(ctx, evidence.Filter{SessionID: sessionID, Event: evidence.GuardrailDecision}) {
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "record %d: %s %s\n", r.Seq, r.Decision, r.Command)
	}
	result, err := evidence.Verify(ctx, store)
	if err != nil {
		return err
	}
	if result.Fault != nil {
		return fmt.Errorf("the chain is broken: %s", result.Fault)
	}
	fmt.Fprintln(out, "the chain is sound")
	return nil
}
