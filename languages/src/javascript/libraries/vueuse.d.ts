import { Ref } from "vue";

export declare function computedAsync<T>(compute: () => PromiseLike<T> | T): Ref<T>;
export declare function createSharedComposable<F>(composable: F): F;
export declare function createGlobalState<F>(composable: F): F;
export declare function refAutoReset<T>(initial: T): Ref<T>;
export declare function refDebounced<T>(source: Ref<T>): Ref<T>;
export declare function refThrottled<T>(source: Ref<T>): Ref<T>;
export declare function useDebounceFn(action: unknown): unknown;
export declare function useLocalStorage<T>(key: string, initial: Ref<T> | T): Ref<T>;
export declare function useSessionStorage<T>(key: string, initial: Ref<T> | T): Ref<T>;
export declare function useStorage<T>(key: string, initial: Ref<T> | T): Ref<T>;
export declare function useThrottleFn(action: unknown): unknown;
