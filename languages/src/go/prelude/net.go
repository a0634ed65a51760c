package net

import (
	"io"
	"os"
	"syscall"
	"time"
)

type Addr interface {
	Network() string
	String() string
}
type Error interface {
	error
	Temporary() bool
	Timeout() bool
}
type Listener interface {
	Accept() (Conn, error)
	Addr() Addr
	Close() error
}
type Conn interface {
	Close() error
	LocalAddr() Addr
	Read([]byte) (int, error)
	RemoteAddr() Addr
	SetDeadline(time.Time) error
	SetReadDeadline(time.Time) error
	SetWriteDeadline(time.Time) error
	Write([]byte) (int, error)
}
type PacketConn interface {
	Close() error
	LocalAddr() Addr
	ReadFrom([]byte) (int, Addr, error)
	SetDeadline(time.Time) error
	SetReadDeadline(time.Time) error
	SetWriteDeadline(time.Time) error
	WriteTo([]byte, Addr) (int, error)
}

type TCPListener struct{}

func (*TCPListener) Accept() (Conn, error)
func (*TCPListener) AcceptTCP() (*TCPConn, error)
func (*TCPListener) Addr() Addr
func (*TCPListener) Close() error
func (*TCPListener) File() (*os.File, error)
func (*TCPListener) SetDeadline(time.Time) error
func (*TCPListener) SyscallConn() (syscall.RawConn, error)

type TCPConn struct{}

func (*TCPConn) Close() error
func (*TCPConn) CloseRead() error
func (*TCPConn) CloseWrite() error
func (*TCPConn) File() (*os.File, error)
func (*TCPConn) LocalAddr() Addr
func (*TCPConn) MultipathTCP() (bool, error)
func (*TCPConn) Read([]byte) (int, error)
func (*TCPConn) ReadFrom(io.Reader) (int64, error)
func (*TCPConn) RemoteAddr() Addr
func (*TCPConn) SetDeadline(time.Time) error
func (*TCPConn) SetReadDeadline(time.Time) error
func (*TCPConn) SetWriteDeadline(time.Time) error
func (*TCPConn) SetKeepAlive(bool) error
func (*TCPConn) SetKeepAliveConfig(KeepAliveConfig) error
func (*TCPConn) SetKeepAlivePeriod(time.Duration) error
func (*TCPConn) SetLinger(int) error
func (*TCPConn) SetNoDelay(bool) error
func (*TCPConn) SetReadBuffer(int) error
func (*TCPConn) SetWriteBuffer(int) error
func (*TCPConn) SyscallConn() (syscall.RawConn, error)
func (*TCPConn) Write([]byte) (int, error)
func (*TCPConn) WriteTo(io.Writer) (int64, error)
