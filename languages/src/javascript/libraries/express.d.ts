declare function express(): express.Express;

declare namespace express {
  function Router(options?: unknown): Router;

  interface Router {
    get(path: unknown, ...handlers: unknown[]): this;
    post(path: unknown, ...handlers: unknown[]): this;
    put(path: unknown, ...handlers: unknown[]): this;
    patch(path: unknown, ...handlers: unknown[]): this;
    delete(path: unknown, ...handlers: unknown[]): this;
    head(path: unknown, ...handlers: unknown[]): this;
    options(path: unknown, ...handlers: unknown[]): this;
    all(path: unknown, ...handlers: unknown[]): this;
    route(path: unknown): IRoute;
    use(first: unknown, ...others: unknown[]): this;
    param(): this;
  }
  interface IRoute {
    get(...handlers: unknown[]): this;
    post(...handlers: unknown[]): this;
    put(...handlers: unknown[]): this;
    patch(...handlers: unknown[]): this;
    delete(...handlers: unknown[]): this;
    head(...handlers: unknown[]): this;
    options(...handlers: unknown[]): this;
    all(...handlers: unknown[]): this;
  }
  interface IRouter extends Router {}
  interface Application extends Router {
    disable(): this;
    enable(): this;
    engine(): this;
    set(): this;
  }
  interface Express extends Application {}
}

export = express;
