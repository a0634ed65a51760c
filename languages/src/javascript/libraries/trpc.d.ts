interface Root {
  mergeRouters(...routers: unknown[]): unknown;
  router(procedures: unknown): unknown;
}
interface Builder {
  context(): Builder;
  meta(): Builder;
  create(): Root;
}
export declare const initTRPC: Builder;
