// The first argument of a route is its path, or its name before the path.
declare class KoaRouter {
  constructor(options?: unknown);
  get(first: unknown, second: unknown, ...others: unknown[]): this;
  post(first: unknown, second: unknown, ...others: unknown[]): this;
  put(first: unknown, second: unknown, ...others: unknown[]): this;
  patch(first: unknown, second: unknown, ...others: unknown[]): this;
  delete(first: unknown, second: unknown, ...others: unknown[]): this;
  head(first: unknown, second: unknown, ...others: unknown[]): this;
  options(first: unknown, second: unknown, ...others: unknown[]): this;
  all(first: unknown, second: unknown, ...others: unknown[]): this;
  del(first: unknown, second: unknown, ...others: unknown[]): this;
  use(first: unknown, ...others: unknown[]): this;
  prefix(prefix: string): this;
  static Router: typeof KoaRouter;
  param(): this;
  allowedMethods(): unknown;
  middleware(): unknown;
  routes(): unknown;
}

export = KoaRouter;
