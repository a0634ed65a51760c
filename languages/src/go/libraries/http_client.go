package http

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"time"
)

const (
	MethodGet     = "GET"
	MethodHead    = "HEAD"
	MethodPost    = "POST"
	MethodPut     = "PUT"
	MethodPatch   = "PATCH"
	MethodDelete  = "DELETE"
	MethodOptions = "OPTIONS"
)

func Get(address string) (*http.Response, error)
func Head(address string) (*http.Response, error)
func Post(address, kind string, body io.Reader) (*http.Response, error)
func PostForm(address string, data url.Values) (*http.Response, error)
func NewRequest(method, address string, body io.Reader) (*http.Request, error)
func NewRequestWithContext(ctx context.Context, method, address string, body io.Reader) (*http.Request, error)

var DefaultClient *Client

type Client struct {
	CheckRedirect func(*http.Request, []*http.Request) error
	Jar           http.CookieJar
	Timeout       time.Duration
	Transport     http.RoundTripper
}

func (*Client) CloseIdleConnections()
func (*Client) Do(*http.Request) (*http.Response, error)
func (*Client) Get(address string) (*http.Response, error)
func (*Client) Head(address string) (*http.Response, error)
func (*Client) Post(address, kind string, body io.Reader) (*http.Response, error)
func (*Client) PostForm(address string, data url.Values) (*http.Response, error)
