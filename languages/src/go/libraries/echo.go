package echo

import "net/http"

type HandlerFunc func(Context) error
type MiddlewareFunc func(HandlerFunc) HandlerFunc

type Group struct{}

func (*Group) GET(path string, handler HandlerFunc, middleware ...MiddlewareFunc)
func (*Group) POST(path string, handler HandlerFunc, middleware ...MiddlewareFunc)
func (*Group) PUT(path string, handler HandlerFunc, middleware ...MiddlewareFunc)
func (*Group) PATCH(path string, handler HandlerFunc, middleware ...MiddlewareFunc)
func (*Group) DELETE(path string, handler HandlerFunc, middleware ...MiddlewareFunc)
func (*Group) HEAD(path string, handler HandlerFunc, middleware ...MiddlewareFunc)
func (*Group) OPTIONS(path string, handler HandlerFunc, middleware ...MiddlewareFunc)
func (*Group) Any(path string, handler HandlerFunc, middleware ...MiddlewareFunc)
func (*Group) Add(method, path string, handler HandlerFunc, middleware ...MiddlewareFunc)
func (*Group) Match(method []string, path string, handler HandlerFunc, middleware ...MiddlewareFunc)
func (*Group) Group(prefix string, middleware ...MiddlewareFunc) *Group

type Echo struct{}

func (*Echo) GET(path string, handler HandlerFunc, middleware ...MiddlewareFunc)
func (*Echo) POST(path string, handler HandlerFunc, middleware ...MiddlewareFunc)
func (*Echo) PUT(path string, handler HandlerFunc, middleware ...MiddlewareFunc)
func (*Echo) PATCH(path string, handler HandlerFunc, middleware ...MiddlewareFunc)
func (*Echo) DELETE(path string, handler HandlerFunc, middleware ...MiddlewareFunc)
func (*Echo) HEAD(path string, handler HandlerFunc, middleware ...MiddlewareFunc)
func (*Echo) OPTIONS(path string, handler HandlerFunc, middleware ...MiddlewareFunc)
func (*Echo) Any(path string, handler HandlerFunc, middleware ...MiddlewareFunc)
func (*Echo) Add(method, path string, handler HandlerFunc, middleware ...MiddlewareFunc)
func (*Echo) Match(method []string, path string, handler HandlerFunc, middleware ...MiddlewareFunc)
func (*Echo) Group(prefix string, middleware ...MiddlewareFunc) *Group
func (*Echo) Host(name string, middleware ...MiddlewareFunc) *Group
func (*Echo) ServeHTTP(writer http.ResponseWriter, request *http.Request)

func New() *Echo
