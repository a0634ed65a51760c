package fiber

type Router interface {
	Get(path string, handlers ...any) Router
	Post(path string, handlers ...any) Router
	Put(path string, handlers ...any) Router
	Patch(path string, handlers ...any) Router
	Delete(path string, handlers ...any) Router
	Head(path string, handlers ...any) Router
	Options(path string, handlers ...any) Router
	All(path string, handlers ...any) Router
	Add(method any, path string, handlers ...any) Router
	Group(prefix string, handlers ...any) Router
	Route(prefix string, setup func(Router), name ...string) Router
	Mount(prefix string, app *App) Router
	Name(name string) Router
	Use(first any, others ...any) Router
}

type App struct{ Router }

func New(config ...any) *App
