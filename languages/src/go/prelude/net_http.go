package http

import (
	"bufio"
	"io"
	"io/fs"
	"net"
	"net/url"
)

type Handler interface {
	ServeHTTP(ResponseWriter, *Request)
}
type RoundTripper interface {
	RoundTrip(*Request) (*Response, error)
}
type ResponseWriter interface {
	Header() Header
	Write([]byte) (int, error)
	WriteHeader(int)
}
type CloseNotifier interface{ CloseNotify() <-chan bool }
type Flusher interface{ Flush() }
type Hijacker interface {
	Hijack() (net.Conn, *bufio.ReadWriter, error)
}
type Pusher interface {
	Push(string, *PushOptions) error
}
type CookieJar interface {
	Cookies(*url.URL) []*Cookie
	SetCookies(*url.URL, []*Cookie)
}
type FileSystem interface{ Open(string) (File, error) }
type File interface {
	io.ReadSeekCloser
	Readdir(int) ([]fs.FileInfo, error)
	Stat() (fs.FileInfo, error)
}

type HandlerFunc func(ResponseWriter, *Request)

func (HandlerFunc) ServeHTTP(ResponseWriter, *Request)

