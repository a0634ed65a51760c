declare function fastify(options?: unknown): fastify.FastifyInstance;

declare namespace fastify {
  function fastify(options?: unknown): FastifyInstance;

  type FastifyPluginAsync = (instance: FastifyInstance) => unknown;
  type FastifyPluginCallback = FastifyPluginAsync;
  type FastifyPlugin = FastifyPluginAsync;

  interface FastifyInstance {
    get(path: unknown, options: unknown, handler?: unknown): this;
    post(path: unknown, options: unknown, handler?: unknown): this;
    put(path: unknown, options: unknown, handler?: unknown): this;
    patch(path: unknown, options: unknown, handler?: unknown): this;
    delete(path: unknown, options: unknown, handler?: unknown): this;
    head(path: unknown, options: unknown, handler?: unknown): this;
    options(path: unknown, options: unknown, handler?: unknown): this;
    all(path: unknown, options: unknown, handler?: unknown): this;
    route(options: unknown): this;
    register(plugin: FastifyPluginAsync, options?: unknown): this;
    inject(options: unknown): unknown;
    addHook(): this;
    decorate(): this;
    withTypeProvider(): this;
  }
}

export = fastify;
