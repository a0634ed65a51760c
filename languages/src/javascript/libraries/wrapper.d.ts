declare function wrap(original: unknown): unknown;
export = wrap;
