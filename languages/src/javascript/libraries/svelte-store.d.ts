// Svelte's stores. `$store` gives what `subscribe` passes on.

export interface Readable<T> {
  subscribe(run: (value: T) => void): () => void;
}
export interface Writable<T> extends Readable<T> {
  set(value: T): void;
  update(change: (value: T) => T): void;
}

export declare function readable<T>(value?: T): Readable<T>;
export declare function writable<T>(value?: T): Writable<T>;
export declare function readonly<T>(store: Readable<T>): Readable<T>;
/** The value of each store in a list. */
type Values<Stores> = Stores;
export declare function derived<A, T>(store: Readable<A>, compute: (value: A) => T): Readable<T>;
export declare function derived<S, T>(stores: S, compute: (values: Values<S>) => T): Readable<T>;
export declare function get<T>(store: Readable<T>): T;
export declare function fromStore<T>(store: Readable<T>): { current: T };
export declare function toStore<T>(read: () => T): Writable<T>;
