package evidence

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"
	"time"

	"github.com/dhfgate/dhf/internal/disk"
	"github.com/dhfgate/dhf/internal/peek"
)

// Prune deletes the oldest records, up to the first that is not older than
// before, and returns their number. It first appends a [LogPrune], by which
// [Verify] tells the new start of the chain from a loss.
func (f *File) Prune(ctx context.Context, before time.Time) (deleted int64, err error) {
	var last place // of the last record to delete
	var through int64
	err = f.scan(ctx, place{}, func(line []byte, at place) error {
		frame, ok := frameOf(trimLine(line))
		if !ok {
			return nil
		}
		if t, ok := peek.Time(line, "timestamp"); !ok || !t.Before(before) {
			return errStop
		}
		last, through = at, frame.seq
		deleted++
		return nil
	})
	if err != nil || deleted == 0 {
		return 0, err
	}
	notice := Record{
		Event: LogPrune, PrunedThrough: through,
		Reason: fmt.Sprintf("Deleting the %d records from before %s.", deleted, before.UTC().Format(time.RFC3339)),
	}
	if _, err = Append(ctx, f, notice); outOfRoom(err) {
		// Pruning is how a person makes room, so whole files go before the notice.
		if err = f.locked(ctx, func() error { return f.deleteBefore(last.segment) }); err == nil {
			_, err = Append(ctx, f, notice)
		}
	}
	if err == nil {
		err = f.locked(ctx, func() error { return f.deleteThrough(ctx, last.segment, through) })
	}
	if err != nil {
		return 0, err
	}
	return deleted, nil
}

func outOfRoom(err error) bool {
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}

// deleteBefore deletes the files that are older than the given one.
func (f *File) deleteBefore(segment int64) error {
	segments, err := f.segments()
	for _, older := range segments {
		if err == nil && older < segment {
			err = os.Remove(f.path(older))
		}
	}
	return err
}

// deleteThrough deletes from the start of the log to the record seq, which is
// in the given file. Wherever it is interrupted, it leaves a sound chain.
func (f *File) deleteThrough(ctx context.Context, segment, seq int64) error {
	if err := f.deleteBefore(segment); err != nil {
		return err
	}
	// The record is looked for again, since another prune may have moved it.
	var kept []byte
	err := f.newScanner(nil).scan(ctx, place{segment: segment}, func(line []byte, _ place) error {
		if frame, ok := frameOf(trimLine(line)); len(kept) > 0 || ok && frame.seq > seq {
			kept = append(kept, line...)
		}
		return nil
	})
	switch {
	case err != nil:
		return err
	case len(kept) == 0:
		return os.RemoveAll(f.path(segment))
	}
	return disk.Writer{Sync: true}.Replace(f.path(segment), kept)
}
