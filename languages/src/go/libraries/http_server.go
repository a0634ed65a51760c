package http

import "net/http"

type ServeMux struct{}

func (*ServeMux) Handle(pattern string, handler http.Handler)
func (*ServeMux) HandleFunc(pattern string, handler func(http.ResponseWriter, *http.Request))
func (*ServeMux) Handler(request *http.Request) (http.Handler, string)
func (*ServeMux) ServeHTTP(writer http.ResponseWriter, request *http.Request)

var DefaultServeMux *ServeMux

func NewServeMux() *ServeMux
func Handle(pattern string, handler http.Handler)
func HandleFunc(pattern string, handler func(http.ResponseWriter, *http.Request))
func StripPrefix(prefix string, handler http.Handler) http.Handler
