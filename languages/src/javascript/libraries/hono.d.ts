export declare class Hono {
  constructor(options?: unknown);
  get(path: unknown, ...handlers: unknown[]): this;
  post(path: unknown, ...handlers: unknown[]): this;
  put(path: unknown, ...handlers: unknown[]): this;
  patch(path: unknown, ...handlers: unknown[]): this;
  delete(path: unknown, ...handlers: unknown[]): this;
  head(path: unknown, ...handlers: unknown[]): this;
  options(path: unknown, ...handlers: unknown[]): this;
  all(path: unknown, ...handlers: unknown[]): this;
  on(method: unknown, path: unknown, ...handlers: unknown[]): this;
  basePath(path: string): this;
  route(path: string, app: unknown): this;
  request(url: unknown, init?: unknown): unknown;
  notFound(): this;
  onError(): this;
  use(): this;
}

export declare class OpenAPIHono extends Hono {
  openapi(route: unknown, handler: unknown): this;
  doc(): this;
}
export declare function createRoute(original: unknown): unknown;

interface Factory {
  createApp(): Hono;
}
export declare function createFactory(): Factory;
