export interface EndpointBuilder {
  query(definition: unknown): unknown;
  infiniteQuery(definition: unknown): unknown;
  mutation(definition: unknown): unknown;
}
interface Definitions {
  endpoints: (builder: EndpointBuilder) => unknown;
}
export interface Api {
  injectEndpoints(definitions: Definitions): Api;
  enhanceEndpoints(options: unknown): Api;
}
export declare function createApi(definitions: Definitions): Api;
