// Package state keeps small documents by key, in memory or one file each.
package state

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/dhfgate/dhf/internal/disk"
)

// version is the version of the file format, with all documents stored in it.
const version = 1

// EvidenceFolder is the evidence log's place in the state folder, beside the tables.
const EvidenceFolder = "evidence"

// Durability says what a table's acknowledged writes survive.
type Durability bool

// The levels of durability.
const (
	SurvivesKill      Durability = false
	SurvivesPowerLoss Durability = true
)

// A Table holds one JSON document of type T for each key. It is safe for
// concurrent use, by several processes if it is on disk. The documents that it
// returns may be shared: change them only through [Table.Update].
type Table[T any] struct {
	dir    string
	writer disk.Writer

	mu     sync.Mutex // serialises updates within the process
	memory sync.Map   // key to entry[T], when dir is empty
}

type envelope[T any] struct {
	Version int    `json:"version"`
	Key     string `json:"key"`
	Value   T      `json:"value"`
}

// NewTable returns the table called name in the folder dir, or a table in
// memory if dir is empty. It touches no file until it is used.
func NewTable[T any](dir, name string, durability Durability) *Table[T] {
	if dir == "" {
		return &Table[T]{}
	}
	return &Table[T]{dir: filepath.Join(dir, name), writer: disk.Writer{Sync: bool(durability)}}
}

// Get returns the document under key, or the zero T and false. It writes nothing.
func (t *Table[T]) Get(key string) (T, bool, error) {
	if t.dir == "" {
		stored, _ := t.memory.Load(key)
		e, found := stored.(entry[T])
		return e.value, found, nil
	}
	e, found, err := t.read(t.path(key))
	return e.Value, found, err
}

// Create stores value unless key has a document, and returns the document that
// key has afterwards. Racing callers all get the same one.
func (t *Table[T]) Create(key string, value T) (T, error) {
	if t.dir == "" {
		stored, _ := t.memory.LoadOrStore(key, newEntry(value))
		e, _ := stored.(entry[T])
		return e.value, nil
	}
	winner, found, err := t.Get(key)
	if err == nil && !found {
		if err := t.write(key, value, t.writer.Create); !errors.Is(err, fs.ErrExist) {
			return value, err
		}
		winner, found, err = t.Get(key)
	}
	switch {
	case err != nil:
		return winner, err
	case !found:
		return value, t.write(key, value, t.writer.Replace)
	case t.writer.Sync:
		// The winner may have died between naming its file and syncing the name.
		return winner, disk.SyncDir(t.dir)
	}
	return winner, nil
}

// Update passes a copy of key's document, or the zero T, to change and stores
// the result, as one atomic step. If change fails, nothing is stored.
func (t *Table[T]) Update(ctx context.Context, key string, change func(*T) error) error {
	unlock, err := t.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	value, _, err := t.Get(key)
	if err == nil && t.dir == "" {
		value, err = clone(value)
	}
	if err != nil {
		return err
	}
	if err := change(&value); errors.Is(err, ErrDelete) {
		return t.delete(key)
	} else if err != nil {
		return err
	}
	if t.dir == "" {
		t.memory.Store(key, newEntry(value))
		return nil
	}
	return t.write(key, value, t.writer.Replace)
}

// ErrDelete is what a change returns to have [Table.Update] delete the document.
var ErrDelete = errors.New("delete the document")

func (t *Table[T]) delete(key string) error {
	if t.dir == "" {
		t.memory.Delete(key)
		return nil
	}
	return os.RemoveAll(t.path(key))
}

func (t *Table[T]) lock(ctx context.Context) (unlock func(), err error) {
	if t.dir != "" {
		return disk.Lock(ctx, filepath.Join(t.dir, lockName))
	}
	t.mu.Lock()
	return t.mu.Unlock, nil
}

func (t *Table[T]) path(key string) string { return filepath.Join(t.dir, disk.Name(key)+".json") }

var errDamaged = errors.New("is damaged, and a person must restore or delete it")

func (t *Table[T]) read(path string) (e envelope[T], found bool, err error) {
	data, err := os.ReadFile(path)
	// An empty file is what the loss of power leaves of a write that was not synced.
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(data) == 0 && !t.writer.Sync {
		return e, false, nil
	}
	if err != nil {
		return e, false, err
	}
	err = json.Unmarshal(data, &e)
	if e.Version > version {
		return envelope[T]{}, false, fmt.Errorf("%s has format version %d, from a newer dhf: upgrade this one", path, e.Version)
	}
	if err != nil {
		return envelope[T]{}, false, fmt.Errorf("%s %w: %w", path, errDamaged, err)
	}
	return e, true, nil
}

func (t *Table[T]) write(key string, value T, put func(path string, data []byte) error) error {
	data, err := json.Marshal(envelope[T]{version, key, value})
	if err != nil {
		return err
	}
	return put(t.path(key), append(data, '\n'))
}

func clone[T any](value T) (copied T, err error) {
	data, err := json.Marshal(value)
	if err != nil {
		return copied, err
	}
	err = json.Unmarshal(data, &copied)
	return copied, err
}
