package state

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

const lockName = ".lock"

// An entry is a document in memory, with the time that a file would carry.
type entry[T any] struct {
	value   T
	written time.Time
}

func newEntry[T any](value T) entry[T] { return entry[T]{value, time.Now()} }

// All returns every document by its key. It passes over a damaged one, which is
// to stop only those who ask for it by its key.
func (t *Table[T]) All() (map[string]T, error) {
	all := map[string]T{}
	for key, stored := range t.memory.Range {
		name, _ := key.(string)
		e, _ := stored.(entry[T])
		all[name] = e.value
	}
	files, err := t.files()
	for _, file := range files {
		if filepath.Ext(file.Name()) != ".json" {
			continue
		}
		e, found, err := t.read(filepath.Join(t.dir, file.Name()))
		if err != nil && !errors.Is(err, errDamaged) {
			return nil, err
		}
		if found {
			all[e.Key] = e.Value
		}
	}
	return all, err
}

// Expire deletes the documents that were last written before cutoff, and the
// drafts that killed writers left behind by then.
func (t *Table[T]) Expire(ctx context.Context, cutoff time.Time) error {
	unlock, err := t.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	for key, stored := range t.memory.Range {
		if e, _ := stored.(entry[T]); e.written.Before(cutoff) {
			t.memory.Delete(key)
		}
	}
	files, err := t.files()
	for _, file := range files {
		if info, statErr := file.Info(); statErr == nil && file.Name() != lockName && info.ModTime().Before(cutoff) {
			err = errors.Join(err, os.Remove(filepath.Join(t.dir, file.Name())))
		}
	}
	return err
}

func (t *Table[T]) files() ([]fs.DirEntry, error) {
	if t.dir == "" {
		return nil, nil
	}
	files, err := os.ReadDir(t.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return files, err
}

// Audit reports the damaged documents of the tables in the folder dir.
func Audit(dir string) error {
	names, err := fs.Glob(os.DirFS(dir), "*/*.json")
	var table Table[json.RawMessage]
	for _, name := range names {
		_, _, readErr := table.read(filepath.Join(dir, name))
		err = errors.Join(err, readErr)
	}
	return err
}
