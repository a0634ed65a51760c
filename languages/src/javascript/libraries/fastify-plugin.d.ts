import { FastifyPluginAsync } from "fastify";

declare function plugin(original: FastifyPluginAsync, options?: unknown): unknown;

declare namespace plugin {
  function fastifyPlugin(original: FastifyPluginAsync, options?: unknown): unknown;
}

export = plugin;
