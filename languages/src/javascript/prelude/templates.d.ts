
// What the code that templates are translated to calls.

export declare namespace __template {
  const unknown: any;
  /** An element of the browser or of a package. No attribute or member of it is the repository's. */
  const foreign: Foreign;
  type Foreign = { [name: string]: unknown; __foreign: Foreign };
  /** What a promise, an observable or a store gives. */
  function latest<T>(source: PromiseLike<T> | { subscribe(next: (value: T) => void): unknown }): T;
  /** Angular's pipe of that name. */
  function keyvalue<K, V>(entries: ReadonlyMap<K, V> | Record<string, V>): Array<{ key: K; value: V }>;
  /** A ref of Vue's that holds this value. */
  function ref<T>(value: T): { value: T; __unref: T };
  /** What a ref holds. Any other value is itself. */
  function unref<T>(value: { __unref: T } | T): T;
}

// The macros of Vue and the runes of Svelte, which no file imports.

export declare function defineModel<T>(): { value: T; __unref: T };
export declare function $bindable<T>(fallback?: T): T;
export declare function $derived<T>(value: T): T;
export declare namespace $derived {
  function by<T>(compute: () => T): T;
}
export declare function $state<T>(initial?: T): T;
export declare namespace $state {
  function eager<T>(value: T): T;
  function raw<T>(initial?: T): T;
  function snapshot<T>(state: T): T;
}
