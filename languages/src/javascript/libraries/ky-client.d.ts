// ky and got, whose calls have one form.
export interface KyInstance {
  (url: unknown, options?: unknown): unknown;
  get(url: unknown, options?: unknown): unknown;
  post(url: unknown, options?: unknown): unknown;
  put(url: unknown, options?: unknown): unknown;
  patch(url: unknown, options?: unknown): unknown;
  delete(url: unknown, options?: unknown): unknown;
  head(url: unknown, options?: unknown): unknown;
  create(options: unknown): KyInstance;
  extend(options: unknown): KyInstance;
}
export type Got = KyInstance;
export declare const got: KyInstance;
declare const ky: KyInstance;
export = ky;
