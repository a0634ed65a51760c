// Any name that a file does not bind is sought here, so this stub stays small.

export { jest, vi } from "vitest";
// React's types need no import: `const Row: React.FC<Props> = …`.
export * as React from "react";

// The extractor writes these two: see `extract/bundlers.rs` and `extract/providers.rs`.
export type __Loader<T> = () => Promise<T>;
export type __Functions<T> = T;

export declare class Worker {
  constructor(script: string);
}
export declare class SharedWorker {
  constructor(script: string);
}
interface Require {
  resolve(path: string): string;
}
export declare const require: Require;
