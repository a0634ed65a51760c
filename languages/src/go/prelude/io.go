package io

type Reader interface{ Read([]byte) (int, error) }
type Writer interface{ Write([]byte) (int, error) }
type Closer interface{ Close() error }
type Seeker interface {
	Seek(int64, int) (int64, error)
}
type ReaderAt interface {
	ReadAt([]byte, int64) (int, error)
}
type WriterAt interface {
	WriteAt([]byte, int64) (int, error)
}
type ReaderFrom interface{ ReadFrom(Reader) (int64, error) }
type WriterTo interface{ WriteTo(Writer) (int64, error) }
type ByteReader interface{ ReadByte() (byte, error) }
type ByteWriter interface{ WriteByte(byte) error }
type RuneReader interface{ ReadRune() (rune, int, error) }
type StringWriter interface{ WriteString(string) (int, error) }
type ByteScanner interface {
	ByteReader
	UnreadByte() error
}
type RuneScanner interface {
	RuneReader
	UnreadRune() error
}
type ReadCloser interface {
	Reader
	Closer
}
type ReadSeeker interface {
	Reader
	Seeker
}
type ReadWriter interface {
	Reader
	Writer
}
type WriteCloser interface {
	Writer
	Closer
}
type WriteSeeker interface {
	Writer
	Seeker
}
type ReadSeekCloser interface {
	ReadSeeker
	Closer
}
type ReadWriteCloser interface {
	ReadWriter
	Closer
}
type ReadWriteSeeker interface {
	ReadWriter
	Seeker
}

type PipeReader struct{}

func (*PipeReader) Read([]byte) (int, error)
func (*PipeReader) Close() error
func (*PipeReader) CloseWithError(error) error

type PipeWriter struct{}

func (*PipeWriter) Write([]byte) (int, error)
func (*PipeWriter) Close() error
func (*PipeWriter) CloseWithError(error) error

type SectionReader struct{}

func (*SectionReader) Read([]byte) (int, error)
func (*SectionReader) ReadAt([]byte, int64) (int, error)
func (*SectionReader) Seek(int64, int) (int64, error)
func (*SectionReader) Size() int64
func (*SectionReader) Outer() (ReaderAt, int64, int64)
