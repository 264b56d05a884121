package content

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/windows"
)

const readFlags = os.O_RDONLY

type stamper struct{ root string }

func (*stamper) close() {}

func (s *stamper) stamp(path string) (stamp, error) {
	path = filepath.Join(s.root, path)
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrPermission):
		return stamp{}, nil
	case err != nil:
		return stamp{}, err
	}
	now := stamp{modified: info.ModTime().UnixNano(), size: info.Size(), kind: plain}
	switch {
	case info.IsDir():
		now.kind = folder
	case info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0:
		now.kind = symlink
	}
	if now.changed, err = changeTime(path); err != nil {
		return stamp{}, &fs.PathError{Op: "lstat", Path: path, Err: err}
	}
	return now, nil
}

// changeTime returns the one time of a file that package os does not report.
func changeTime(path string) (int64, error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return 0, err
	}
	handle, err := windows.CreateFile(name, windows.FILE_READ_ATTRIBUTES,
		windows.FILE_SHARE_READ|windows.FILE_SHARE_WRITE|windows.FILE_SHARE_DELETE, nil,
		windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS|windows.FILE_FLAG_OPEN_REPARSE_POINT, 0)
	if err != nil {
		return 0, err
	}
	defer windows.CloseHandle(handle)
	var basic struct { // FILE_BASIC_INFO
		_, _, _ int64
		changed windows.Filetime
		_, _    uint32
	}
	err = windows.GetFileInformationByHandleEx(handle, windows.FileBasicInfo, (*byte)(unsafe.Pointer(&basic)), uint32(unsafe.Sizeof(basic)))
	return basic.changed.Nanoseconds(), err
}
