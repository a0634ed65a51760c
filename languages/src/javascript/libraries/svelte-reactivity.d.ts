export declare class SvelteMap<K, V> extends Map<K, V> {}
export declare class SvelteSet<T> extends Set<T> {}
