package handoff

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/dhfgate/dhf/gate"
	"github.com/dhfgate/dhf/internal/disk"
)

const (
	resultVersion = 1
	maxResult     = 8 << 20

	takenFile  = "taken"
	resultFile = "result.json"
)

// A mailbox is where a command leaves the result of one ticket.
type mailbox struct {
	// Temp is a folder that the guard made among the temporary files. The command
	// never makes it: in a sandbox's private /tmp, the guard would not see it.
	Temp string `json:"temp"`
	// Spare is a folder in the worktree, which the command makes if it cannot use Temp.
	Spare string `json:"spare"`
}

// A result is empty if its command has nothing for the guard to do.
type result struct {
	Version int           `json:"version"`
	Receipt *gate.Receipt `json:"receipt,omitempty"`
	Note    *note         `json:"note,omitempty"`
}

func newMailbox(p *Party, id string) mailbox {
	name := "dhf-result-" + id
	box := mailbox{filepath.Join(cmp.Or(p.Getenv("TMPDIR"), os.TempDir()), name), filepath.Join(p.Worktree(""), "."+name)}
	if !filepath.IsAbs(box.Temp) || os.Mkdir(box.Temp, disk.DirMode) != nil {
		box.Temp = box.Spare
	}
	return box
}

// take reserves the mailbox for one command, and returns the folder to use. If
// another command has it, the error is [fs.ErrExist].
func (m mailbox) take() (string, error) {
	if m.taken() {
		return "", fs.ErrExist
	}
	dir := m.Temp
	err := reserve(dir)
	if err != nil && !errors.Is(err, fs.ErrExist) {
		dir = m.Spare
		if err = os.Mkdir(dir, disk.DirMode); err == nil {
			err = reserve(dir)
		}
	}
	return dir, err
}

// reserve also marks dir so that neither git nor a snapshot counts it as content.
func reserve(dir string) error {
	file, err := os.OpenFile(filepath.Join(dir, takenFile), os.O_CREATE|os.O_EXCL, disk.FileMode)
	if err != nil {
		return err
	}
	return errors.Join(file.Close(),
		os.WriteFile(filepath.Join(dir, ".gitignore"), []byte("*\n"), disk.FileMode),
		os.WriteFile(filepath.Join(dir, "CACHEDIR.TAG"), []byte("Signature: 8a477f597d28d172789f06886806bc55\n"), disk.FileMode))
}

func (m mailbox) taken() bool {
	_, tempErr := os.Lstat(filepath.Join(m.Temp, takenFile))
	_, spareErr := os.Lstat(m.Spare)
	return tempErr == nil || spareErr == nil
}

func leave(dir string, r result) error {
	r.Version = resultVersion
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	if os.Mkdir(dir, disk.DirMode) == nil { // The check has cleaned up too well.
		err = reserve(dir)
	}
	if err = errors.Join(err, disk.Writer{}.Replace(filepath.Join(dir, resultFile), data)); err != nil {
		return fmt.Errorf("the result could not be left for the hook: %w", err)
	}
	return nil
}

// result returns what the command left, or nil. What cannot be read asks for nothing.
func (m mailbox) result() *result {
	for _, dir := range []string{m.Temp, m.Spare} {
		path := filepath.Join(dir, resultFile)
		info, err := os.Lstat(path)
		if err != nil {
			continue
		}
		var r result
		if info.Mode().IsRegular() {
			if data, err := disk.Read(path, maxResult); err == nil && json.Unmarshal(data, &r) == nil && r.Version == resultVersion {
				return &r
			}
		}
		return &result{}
	}
	return nil
}

// remove only saves space, so it has no error to report.
func (m mailbox) remove() { _, _ = os.RemoveAll(m.Temp), os.RemoveAll(m.Spare) }
