package chi

import "net/http"

type Router interface {
	http.Handler
	Get(pattern string, handler http.HandlerFunc)
	Post(pattern string, handler http.HandlerFunc)
	Put(pattern string, handler http.HandlerFunc)
	Patch(pattern string, handler http.HandlerFunc)
	Delete(pattern string, handler http.HandlerFunc)
	Head(pattern string, handler http.HandlerFunc)
	Options(pattern string, handler http.HandlerFunc)
	Handle(pattern string, handler http.Handler)
	HandleFunc(pattern string, handler http.HandlerFunc)
	Method(method, pattern string, handler http.Handler)
	MethodFunc(method, pattern string, handler http.HandlerFunc)
	Group(setup func(Router)) Router
	Route(pattern string, setup func(Router)) Router
	Mount(pattern string, handler http.Handler)
	With(middleware ...func(http.Handler) http.Handler) Router
}

type Mux struct{ Router }

func NewMux() *Mux
func NewRouter() *Mux
