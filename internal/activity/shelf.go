package activity

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/dhfgate/dhf/internal/disk"
)

// A shelf keeps bytes under a key within a group. Unlike a state table, it can
// test for an item, or add to one, without reading it.
type shelf interface {
	// has reports whether there is an item that was written since.
	has(group, key string, since time.Time) bool
	// get returns nil for an item that cannot be read.
	get(group, key string) []byte
	// others returns the group's items that were written since, except key's.
	others(group, key string, since time.Time) ([][]byte, error)
	put(group, key string, data []byte, how writing) error
	clear(group string) error
	expire(cutoff time.Time) error
}

// A writing says what becomes of an item that is already there.
type writing int

const (
	replacing writing = iota
	yielding
	appending
)

func newShelf(dir, name string) shelf {
	if dir == "" {
		return &memoryShelf{groups: map[string]map[string]item{}}
	}
	return fileShelf(filepath.Join(dir, name))
}

// A fileShelf is a folder that holds a folder for each group.
type fileShelf string

func (s fileShelf) folder(group string) string { return filepath.Join(string(s), disk.Name(group)) }
func (s fileShelf) path(group, key string) string {
	return filepath.Join(s.folder(group), disk.Name(key))
}

func (s fileShelf) has(group, key string, since time.Time) bool {
	info, err := os.Stat(s.path(group, key))
	return err == nil && !info.ModTime().Before(since)
}

func (s fileShelf) get(group, key string) []byte {
	data, _ := os.ReadFile(s.path(group, key))
	return data
}

func (s fileShelf) others(group, key string, since time.Time) ([][]byte, error) {
	entries, err := os.ReadDir(s.folder(group))
	if err != nil {
		return nil, unlessMissing(err)
	}
	var items [][]byte
	for _, entry := range entries {
		info, err := entry.Info()
		if isDraft := entry.Name()[0] == '.'; err != nil || isDraft || entry.Name() == disk.Name(key) || info.ModTime().Before(since) {
			continue
		}
		data, err := os.ReadFile(filepath.Join(s.folder(group), entry.Name()))
		if unlessMissing(err) != nil {
			return nil, err
		}
		items = append(items, data)
	}
	return items, nil
}

func (s fileShelf) put(group, key string, data []byte, how writing) error {
	path := s.path(group, key)
	switch how {
	case replacing:
		return disk.Writer{}.Replace(path, data)
	case yielding:
		if err := (disk.Writer{}).Create(path, data); !errors.Is(err, fs.ErrExist) {
			return err
		}
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if errors.Is(err, fs.ErrNotExist) {
		if err = s.put(group, key, nil, yielding); err == nil {
			file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		}
	}
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

func (s fileShelf) clear(group string) error { return os.RemoveAll(s.folder(group)) }

func (s fileShelf) expire(cutoff time.Time) error {
	groups, err := os.ReadDir(string(s))
	for _, group := range groups {
		folder := filepath.Join(string(s), group.Name())
		entries, readErr := os.ReadDir(folder)
		err = errors.Join(err, readErr)
		for _, entry := range entries {
			if info, statErr := entry.Info(); statErr == nil && info.ModTime().Before(cutoff) {
				err = errors.Join(err, os.Remove(filepath.Join(folder, entry.Name())))
				_ = os.Remove(folder) // Succeeds after the last one.
			}
		}
	}
	return unlessMissing(err)
}

func unlessMissing(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

type memoryShelf struct {
	mu     sync.RWMutex
	groups map[string]map[string]item
}

type item struct {
	data    []byte
	written time.Time
}

func (s *memoryShelf) has(group, key string, since time.Time) bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	item, found := s.groups[group][key]
	return found && !item.written.Before(since)
}

func (s *memoryShelf) get(group, key string) []byte {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.groups[group][key].data
}

func (s *memoryShelf) others(group, key string, since time.Time) ([][]byte, error) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	var items [][]byte
	for other, item := range s.groups[group] {
		if other != key && !item.written.Before(since) {
			items = append(items, item.data)
		}
	}
	return items, nil
}

func (s *memoryShelf) put(group, key string, data []byte, how writing) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.groups[group] == nil {
		s.groups[group] = map[string]item{}
	}
	switch old, found := s.groups[group][key]; {
	case how == yielding && found:
		return nil
	case how == appending:
		data = append(old.data, data...)
	}
	s.groups[group][key] = item{data, time.Now()}
	return nil
}

func (s *memoryShelf) clear(group string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.groups, group)
	return nil
}

func (s *memoryShelf) expire(cutoff time.Time) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for group, items := range s.groups {
		for key, item := range items {
			if item.written.Before(cutoff) {
				delete(items, key)
			}
		}
		if len(items) == 0 {
			delete(s.groups, group)
		}
	}
	return nil
}
