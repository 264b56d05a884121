// Package content identifies what a worktree holds.
//
// A snapshot depends on the names, bytes and executable bits of the files alone,
// not on what git has staged or committed. Git only lists the files. Their
// hashes are kept from one snapshot to the next while the system's change time,
// which no program can set, shows that a file was left alone.
package content

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"strings"
	"unsafe"
)

// format starts an encoded snapshot, and carries its version.
const format = "dhf snapshot 1\n"

// A Snapshot is the content of a worktree at one moment. It is immutable. The
// zero value is an empty worktree.
type Snapshot struct {
	files []file // sorted by path
	// read is how much the scan had to read, in bytes and their like.
	read int64
}

type file struct {
	path string // relative, with slashes
	sum  [sha256.Size]byte
	// stamp is what the system said of the file just before it was hashed.
	stamp stamp
	// settled means that any later change must give the file another stamp.
	settled bool
}

// A stamp is the part of a file's metadata that changes with its content.
type stamp struct {
	changed, modified int64 // in nanoseconds since 1970
	size              int64
	inode             uint64
	kind              kind
}

type kind byte

const (
	absent kind = iota // or holds no content, like a socket
	plain
	executable
	symlink
	folder
)

// Digest identifies the content.
func (s Snapshot) Digest() string {
	hash := sha256.New()
	buffer := make([]byte, 0, 1<<15)
	for i := range s.files {
		f := &s.files[i]
		buffer = append(append(append(buffer, f.path...), 0, byte(f.stamp.kind)), f.sum[:]...)
		if len(buffer) > cap(buffer)/2 {
			hash.Write(buffer)
			buffer = buffer[:0]
		}
	}
	hash.Write(buffer)
	return "sha256:" + hex.EncodeToString(hash.Sum(nil))
}

// WorthKeeping reports whether the scan read so much that storing the snapshot
// costs less than to read it all again.
func (s Snapshot) WorthKeeping() bool { return s.read > 1<<20 }

// A Change is a file whose content differs between two snapshots.
type Change struct {
	Path    string
	Created bool
}

// Since returns the files that were created, changed or deleted since old, by path.
func (s Snapshot) Since(old Snapshot) []Change {
	var changes []Change
	now, then := s.files, old.files
	for len(now) > 0 || len(then) > 0 {
		switch {
		case len(now) > 0 && len(then) > 0 && now[0].path == then[0].path:
			if now[0].sum != then[0].sum || now[0].stamp.kind != then[0].stamp.kind {
				changes = append(changes, Change{Path: now[0].path})
			}
			now, then = now[1:], then[1:]
		case len(then) == 0 || len(now) > 0 && now[0].path < then[0].path:
			changes, now = append(changes, Change{Path: now[0].path, Created: true}), now[1:]
		default:
			changes, then = append(changes, Change{Path: then[0].path}), then[1:]
		}
	}
	return changes
}

// fixedSize is the length of an encoded file after its path and a NUL.
const fixedSize = sha256.Size + 4*8 + 2

// Encode returns the snapshot as bytes for [Decode].
func (s Snapshot) Encode() []byte {
	data := append(make([]byte, 0, len(s.files)*(fixedSize+48)), format...)
	data = binary.LittleEndian.AppendUint64(data, uint64(len(s.files)))
	for i := range s.files {
		f := &s.files[i]
		data = append(append(append(data, f.path...), 0), f.sum[:]...)
		for _, n := range [...]uint64{uint64(f.stamp.changed), uint64(f.stamp.modified), uint64(f.stamp.size), f.stamp.inode} {
			data = binary.LittleEndian.AppendUint64(data, n)
		}
		var settled byte
		if f.settled {
			settled = 1
		}
		data = append(data, byte(f.stamp.kind), settled)
	}
	return data
}

// Decode returns the encoded snapshot, or false if data is not a whole one.
// The snapshot refers to data, which must not change afterwards.
func Decode(data []byte) (Snapshot, bool) {
	rest, ok := strings.CutPrefix(unsafe.String(unsafe.SliceData(data), len(data)), format)
	if !ok || len(rest) < 8 {
		return Snapshot{}, false
	}
	number := func(s string) uint64 { return binary.LittleEndian.Uint64([]byte(s[:8])) }
	count, rest := number(rest), rest[8:]
	if count > uint64(len(rest)/fixedSize) {
		return Snapshot{}, false
	}
	files := make([]file, count)
	for i := range files {
		f := &files[i]
		if f.path, rest, ok = strings.Cut(rest, "\x00"); !ok || len(rest) < fixedSize {
			return Snapshot{}, false
		}
		fields := rest[copy(f.sum[:], rest):]
		f.stamp = stamp{int64(number(fields)), int64(number(fields[8:])), int64(number(fields[16:])), number(fields[24:]), kind(fields[32])}
		f.settled, rest = fields[33] == 1, rest[fixedSize:]
	}
	if rest != "" {
		return Snapshot{}, false
	}
	return Snapshot{files: files}, true
}
