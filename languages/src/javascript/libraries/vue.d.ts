// Vue's reactivity, through which a repository's own types travel.

/** A template reads `__unref` in the place of the ref. */
export interface Ref<T> {
  value: T;
  __unref: T;
}
export type ComputedRef<T> = Ref<T>;
export type ModelRef<T> = Ref<T>;
export type ShallowRef<T> = Ref<T>;
export type TemplateRef<T> = Ref<T>;
export type WritableComputedRef<T> = Ref<T>;
export type MaybeRef<T> = Ref<T> | T;
export type MaybeRefOrGetter<T> = Ref<T> | (() => T) | T;
export type DeepReadonly<T> = T;
export type Raw<T> = T;
export type Reactive<T> = T;
export type ShallowReactive<T> = T;
export type UnwrapNestedRefs<T> = T;
export type UnwrapRef<T> = T;
export type ToRefs<T> = T;
export type PropType<T> = new () => T;
export interface InjectionKey<T> {
  __provided: T;
}

export declare function ref<T>(value?: Ref<T> | T): Ref<T>;
export declare function shallowRef<T>(value?: Ref<T> | T): Ref<T>;
export declare function useTemplateRef<T>(key: string): Ref<T>;
export declare function computed<T>(getter: (() => T) | { get(): T }): Ref<T>;
export declare function toRef(object: unknown, key: string): Ref<unknown>;
export declare function toRef<T>(source: Ref<T> | (() => T) | T): Ref<T>;
declare function wrap<T>(member: Ref<T> | T): Ref<T>;
export declare function toRefs<T>(object: T): ToRefs<T>;
export declare function unref<T>(value: Ref<T> | T): T;
export declare function toValue<T>(source: Ref<T> | (() => T) | T): T;
export declare function reactive<T>(object: T): Reactive<T>;
export declare function shallowReactive<T>(object: T): T;
export declare function readonly<T>(object: T): T;
export declare function shallowReadonly<T>(object: T): T;
export declare function markRaw<T>(object: T): T;
export declare function toRaw<T>(object: T): T;
export declare function watch<T>(
  source: Ref<T> | (() => T) | T,
  react: (value: T, before: T) => void,
): () => void;

export declare function provide(key: unknown, value: unknown): void;
export declare function inject<T>(key: InjectionKey<T>, fallback?: T): T;

export declare function h(component: unknown): unknown;
export declare function defineComponent<C>(options: C): C;
export declare function defineAsyncComponent<C>(
  load: (() => Promise<{ default: C }>) | { loader(): Promise<{ default: C }> },
): C;
