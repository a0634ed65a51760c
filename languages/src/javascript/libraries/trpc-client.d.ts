/** Its members are the server's routers and procedures. */
interface Procedures {
  useContext(): Procedures;
  useUtils(): Procedures;
}
export type TRPCClient<Router> = Procedures;
export type CreateTRPCProxyClient<Router> = Procedures;
export declare function createTRPCClient<Router>(options: unknown): Procedures;
export declare function createTRPCNext<Router>(options: unknown): Procedures;
export declare function createTRPCNuxtClient<Router>(options: unknown): Procedures;
export declare function createTRPCOptionsProxy<Router>(options: unknown): Procedures;
export declare function createTRPCProxyClient<Router>(options: unknown): Procedures;
export declare function createTRPCReact<Router>(options?: unknown): Procedures;
export declare function createTRPCContext<Router>(): {
  useTRPC: () => Procedures;
  useTRPCClient: () => Procedures;
};
