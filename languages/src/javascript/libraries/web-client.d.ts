// The globals that make requests or URLs. See `globals.d.ts` on what they cost.

export declare function fetch(url: unknown, init?: unknown): Promise<Response>;
export declare class Request {
  constructor(url: unknown, init?: unknown);
}
export declare class XMLHttpRequest {
  open(method: string, url: string): void;
}
export declare class EventSource {
  constructor(url: string);
}
export declare class WebSocket {
  constructor(url: string);
}
export declare class URL {
  constructor(url: string, base?: string);
}
export declare function encodeURI(text: string): string;

// Nuxt, and libraries that a page loads with a script tag.
export { $fetch, useFetch, useLazyFetch } from "ofetch";
export { default as $, default as jQuery } from "jquery";
export { default as axios } from "axios";
export { default as cy } from "cypress";

/** The methods of strings, arrays and URLs that give strings. */
export interface __Text {
  concat(...others: string[]): string;
  join(separator: string): string;
  href(): string;
  replace(): string;
  replaceAll(): string;
  toLowerCase(): string;
  toString(): string;
  toUpperCase(): string;
  trim(): string;
}
