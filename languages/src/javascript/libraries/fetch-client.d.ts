// The packages whose function is called as `fetch` is.
export interface $Fetch {
  <T>(url: unknown, options?: unknown): Promise<T>;
  raw(url: unknown, options?: unknown): Promise<unknown>;
  create(options: unknown): $Fetch;
}
export declare const $fetch: $Fetch;
export declare const fetch: $Fetch;
export declare const ofetch: $Fetch;
export declare const request: $Fetch;
export declare function useFetch(url: unknown, options?: unknown): unknown;
export declare function useLazyFetch(url: unknown, options?: unknown): unknown;
export = fetch;
