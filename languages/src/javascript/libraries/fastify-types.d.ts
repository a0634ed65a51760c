import { FastifyPluginAsync } from "fastify";

export type FastifyPluginAsyncJsonSchemaToTs = FastifyPluginAsync;
export type FastifyPluginAsyncTypebox = FastifyPluginAsync;
export type FastifyPluginAsyncZod = FastifyPluginAsync;
export type FastifyPluginCallbackTypebox = FastifyPluginAsync;
export type FastifyPluginCallbackZod = FastifyPluginAsync;
