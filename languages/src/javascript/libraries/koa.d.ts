declare class Koa {
  constructor(options?: unknown);
  use(middleware: unknown): this;
}
export = Koa;
