package httprouter

import "net/http"

type Router struct{}

func (*Router) GET(path string, handler Handle)
func (*Router) POST(path string, handler Handle)
func (*Router) PUT(path string, handler Handle)
func (*Router) PATCH(path string, handler Handle)
func (*Router) DELETE(path string, handler Handle)
func (*Router) HEAD(path string, handler Handle)
func (*Router) OPTIONS(path string, handler Handle)
func (*Router) Handle(method, path string, handler Handle)
func (*Router) Handler(method, path string, handler http.Handler)
func (*Router) HandlerFunc(method, path string, handler http.HandlerFunc)
func (*Router) ServeHTTP(writer http.ResponseWriter, request *http.Request)

func New() *Router
