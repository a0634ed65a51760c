package mux

import "net/http"

type Router struct{}

func (*Router) Handle(path string, handler http.Handler) *Route
func (*Router) HandleFunc(path string, handler func(http.ResponseWriter, *http.Request)) *Route
func (*Router) Methods(methods ...string) *Route
func (*Router) Path(path string) *Route
func (*Router) PathPrefix(path string) *Route
func (*Router) Headers(conditions ...any) *Route
func (*Router) Host(conditions ...any) *Route
func (*Router) MatcherFunc(conditions ...any) *Route
func (*Router) Name(conditions ...any) *Route
func (*Router) NewRoute(conditions ...any) *Route
func (*Router) Queries(conditions ...any) *Route
func (*Router) Schemes(conditions ...any) *Route
func (*Router) SkipClean(setting ...bool) *Router
func (*Router) StrictSlash(setting ...bool) *Router
func (*Router) UseEncodedPath(setting ...bool) *Router
func (*Router) ServeHTTP(writer http.ResponseWriter, request *http.Request)

type Route struct{}

func (*Route) Handler(handler http.Handler) *Route
func (*Route) HandlerFunc(handler func(http.ResponseWriter, *http.Request)) *Route
func (*Route) Methods(methods ...string) *Route
func (*Route) Path(path string) *Route
func (*Route) PathPrefix(path string) *Route
func (*Route) Headers(conditions ...any) *Route
func (*Route) HeadersRegexp(conditions ...any) *Route
func (*Route) Host(conditions ...any) *Route
func (*Route) MatcherFunc(conditions ...any) *Route
func (*Route) Name(conditions ...any) *Route
func (*Route) Queries(conditions ...any) *Route
func (*Route) Schemes(conditions ...any) *Route
func (*Route) Subrouter() *Router

func NewRouter() *Router
