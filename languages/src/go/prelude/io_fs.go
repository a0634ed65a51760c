package fs

import "time"

type FileMode uint32

func (FileMode) IsDir() bool
func (FileMode) IsRegular() bool
func (FileMode) Perm() FileMode
func (FileMode) String() string
func (FileMode) Type() FileMode

type PathError struct {
	Op, Path string
	Err      error
}

func (*PathError) Error() string
func (*PathError) Timeout() bool
func (*PathError) Unwrap() error

type FileInfo interface {
	IsDir() bool
	ModTime() time.Time
	Mode() FileMode
	Name() string
	Size() int64
	Sys() any
}
type DirEntry interface {
	Info() (FileInfo, error)
	IsDir() bool
	Name() string
	Type() FileMode
}
type File interface {
	Close() error
	Read([]byte) (int, error)
	Stat() (FileInfo, error)
}
type ReadDirFile interface {
	File
	ReadDir(int) ([]DirEntry, error)
}
type FS interface{ Open(string) (File, error) }
type GlobFS interface {
	FS
	Glob(string) ([]string, error)
}
type ReadDirFS interface {
	FS
	ReadDir(string) ([]DirEntry, error)
}
type ReadFileFS interface {
	FS
	ReadFile(string) ([]byte, error)
}
type StatFS interface {
	FS
	Stat(string) (FileInfo, error)
}
type SubFS interface {
	FS
	Sub(string) (FS, error)
}
