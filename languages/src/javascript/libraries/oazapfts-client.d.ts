interface Runtime {
  fetchBlob(url: string, options?: unknown): unknown;
  fetchJson(url: string, options?: unknown): unknown;
  fetchText(url: string, options?: unknown): unknown;
  form(options: unknown): unknown;
  json(options: unknown): unknown;
  multipart(options: unknown): unknown;
}
export declare function runtime(defaults: unknown): Runtime;
