package gin

import "net/http"

type HandlerFunc func(*Context)

type IRoutes interface {
	GET(path string, handlers ...HandlerFunc) IRoutes
	POST(path string, handlers ...HandlerFunc) IRoutes
	PUT(path string, handlers ...HandlerFunc) IRoutes
	PATCH(path string, handlers ...HandlerFunc) IRoutes
	DELETE(path string, handlers ...HandlerFunc) IRoutes
	HEAD(path string, handlers ...HandlerFunc) IRoutes
	OPTIONS(path string, handlers ...HandlerFunc) IRoutes
	Any(path string, handlers ...HandlerFunc) IRoutes
	Handle(method, path string, handlers ...HandlerFunc) IRoutes
	Match(method []string, path string, handlers ...HandlerFunc) IRoutes
	Use(handlers ...HandlerFunc) IRoutes
}

type IRouter interface {
	IRoutes
	Group(path string, handlers ...HandlerFunc) *RouterGroup
}

type RouterGroup struct{ IRouter }
type Engine struct{ RouterGroup }

func (*Engine) Handler() http.Handler
func (*Engine) ServeHTTP(writer http.ResponseWriter, request *http.Request)

func Default(options ...any) *Engine
func New(options ...any) *Engine
