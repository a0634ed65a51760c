// Iteration

export interface Iterable<T> {
  [Symbol.iterator](): Iterator<T>;
}
export interface IteratorResult<T> {
  value: T;
}
export interface Iterator<T> extends Iterable<T> {
  __element: T;
  next(): IteratorResult<T>;
  map<U>(f: (item: T) => U): Iterator<U>;
  filter(f: (item: T) => unknown): Iterator<T>;
  find(f: (item: T) => unknown): T;
  forEach(f: (item: T) => void): void;
  toArray(): Array<T>;
}
export interface IterableIterator<T> extends Iterator<T> {}
export interface IteratorObject<T> extends Iterator<T> {}
export interface ArrayIterator<T> extends Iterator<T> {}
export interface MapIterator<T> extends Iterator<T> {}
export interface SetIterator<T> extends Iterator<T> {}
export interface Generator<T> extends IterableIterator<T> {}

// `for await` is read as a plain loop, so these have the plain iterator too.
export interface AsyncIterable<T> extends Iterable<T> {
  [Symbol.asyncIterator](): AsyncIterator<T>;
}
export interface AsyncIterator<T> extends AsyncIterable<T> {
  __element: T;
  next(): Promise<IteratorResult<T>>;
}
export interface AsyncIterableIterator<T> extends AsyncIterator<T> {}
export interface AsyncGenerator<T> extends AsyncIterableIterator<T> {}

// Arrays

export interface ArrayLike<T> extends Iterable<T> {
  [index: number]: T;
  length: number;
}
export interface ReadonlyArray<T> extends ArrayLike<T> {
  at(index: number): T;
  concat(...more: (ReadonlyArray<T> | T)[]): Array<T>;
  slice(): Array<T>;
  with(index: number, item: T): Array<T>;
  toReversed(): Array<T>;
  toSpliced(start: number, count?: number, ...items: T[]): Array<T>;
  toSorted(order?: (a: T, b: T) => number): Array<T>;
  join(): string;
  keys(): IterableIterator<number>;
  values(): IterableIterator<T>;
  entries(): IterableIterator<[number, T]>;
  forEach(f: (item: T, index: number, all: Array<T>) => void): void;
  map<U>(f: (item: T, index: number, all: Array<T>) => U): Array<U>;
  flatMap<U>(f: (item: T, index: number) => ReadonlyArray<U> | U): Array<U>;
  flat(): Array<T[number]>;
  filter<S>(f: (item: T, index: number, all: Array<T>) => item is S): Array<S & T>;
  filter(f: (item: T, index: number, all: Array<T>) => unknown): Array<T>;
  find<S>(f: (item: T, index: number) => item is S): S & T;
  find(f: (item: T, index: number) => unknown): T;
  findLast(f: (item: T, index: number) => unknown): T;
  findIndex(f: (item: T, index: number) => unknown): number;
  findLastIndex(f: (item: T, index: number) => unknown): number;
  some(f: (item: T, index: number) => unknown): boolean;
  every(f: (item: T, index: number) => unknown): boolean;
  reduce(f: (sum: T, item: T, index: number) => T): T;
  reduce<U>(f: (sum: U, item: T, index: number) => U, start: U): U;
  reduceRight(f: (sum: T, item: T, index: number) => T): T;
  reduceRight<U>(f: (sum: U, item: T, index: number) => U, start: U): U;
}
export declare class Array<T> extends ReadonlyArray<T> {
  static from<U>(items: Iterable<U>): Array<U>;
  static from<U, V>(items: Iterable<U>, f: (item: U, index: number) => V): Array<V>;
  static fromAsync<U>(items: Iterable<U>): Promise<Array<U>>;
  static of<U>(...items: Array<U>): Array<U>;
  push(...items: T[]): number;
  unshift(...items: T[]): number;
  pop(): T;
  shift(): T;
  splice(start: number, count?: number, ...items: T[]): Array<T>;
  reverse(): this;
  fill(item: T): this;
  sort(order?: (a: T, b: T) => number): this;
}

// Maps and sets

export interface ReadonlyMap<K, V> extends Iterable<[K, V]> {
  get(key: K): V;
  keys(): IterableIterator<K>;
  values(): IterableIterator<V>;
  entries(): IterableIterator<[K, V]>;
  forEach(f: (value: V, key: K) => void): void;
}
export declare class Map<K, V> extends ReadonlyMap<K, V> {
  constructor(entries?: Iterable<[K, V]>);
  static groupBy<G, U>(items: Iterable<U>, f: (item: U) => G): Map<G, Array<U>>;
  set(key: K, value: V): this;
}
export interface ReadonlySet<T> extends Iterable<T> {
  keys(): IterableIterator<T>;
  values(): IterableIterator<T>;
  entries(): IterableIterator<[T, T]>;
  forEach(f: (item: T, again: T) => void): void;
  union(other: ReadonlySet<T>): Set<T>;
  intersection(): Set<T>;
  difference(): Set<T>;
}
export declare class Set<T> extends ReadonlySet<T> {
  constructor(items?: Iterable<T>);
  add(item: T): this;
}
export declare class WeakMap<K, V> {
  constructor(entries?: Iterable<[K, V]>);
  get(key: K): V;
  set(key: K, value: V): this;
}
export declare class WeakSet<T> {
  add(item: T): this;
}
export declare class WeakRef<T> {
  constructor(target: T);
  deref(): T;
}

// Promises

export interface PromiseLike<T> {
  __awaited: T;
  then<U>(f?: (value: T) => PromiseLike<U> | U): Promise<U>;
}
export interface PromiseSettledResult<T> {
  value: T;
}
export interface PromiseWithResolvers<T> {
  promise: Promise<T>;
}
export declare class Promise<T> extends PromiseLike<T> {
  static resolve<U>(value?: PromiseLike<U> | U): Promise<U>;
  static all<U>(values: Iterable<PromiseLike<U> | U>): Promise<Array<U>>;
  static allSettled<U>(values: Iterable<PromiseLike<U> | U>): Promise<Array<PromiseSettledResult<U>>>;
  static race<U>(values: Iterable<PromiseLike<U> | U>): Promise<U>;
  static any<U>(values: Iterable<PromiseLike<U> | U>): Promise<U>;
  static withResolvers<U>(): PromiseWithResolvers<U>;
  catch(): Promise<T>;
  finally(): Promise<T>;
}

// Text and errors. Their results matter because a call on one is then known to be external.

export declare class String extends Iterable<string> {
  [index: number]: string;
  split(): Array<string>;
  slice(): string;
  substring(): string;
  replace(): string;
  replaceAll(): string;
  trim(): string;
  toLowerCase(): string;
  toUpperCase(): string;
}
export declare class Error {
  name: string;
  message: string;
  stack: string;
}
export declare class TypeError extends Error {}
export declare class RangeError extends Error {}
export declare class SyntaxError extends Error {}
export declare class ReferenceError extends Error {}
export declare class AggregateError extends Error {}

// Events that carry data

export declare class CustomEvent<T> {
  constructor(type: string, options?: { detail: T });
  detail: T;
}
export declare class MessageEvent<T> {
  data: T;
}

// Objects

export type Record<K, V> = { [key: string]: V };
export declare class Object {
  static assign<A>(target: A): A;
  static assign<A, B>(target: A, b: B): A & B;
  static assign<A, B, C>(target: A, b: B, c: C): A & B & C;
  static assign<A, B, C, D>(target: A, b: B, c: C, d: D): A & B & C & D;
  static create<P>(prototype: P): P;
  static freeze<O>(object: O): O;
  static seal<O>(object: O): O;
  static preventExtensions<O>(object: O): O;
  static defineProperty<O>(object: O, key: unknown, descriptor: unknown): O;
  static defineProperties<O>(object: O, descriptors: unknown): O;
  static keys(object: unknown): Array<string>;
  static values<V>(object: Record<string, V>): Array<V>;
  static entries<V>(object: Record<string, V>): Array<[string, V]>;
  static fromEntries<K, V>(entries: Iterable<[K, V]>): Record<K, V>;
  static groupBy<K, U>(items: Iterable<U>, f: (item: U) => K): Record<K, Array<U>>;
}
export declare class Reflect {
  static apply<R>(f: () => R, self: unknown, args: unknown): R;
  static construct<I>(type: new () => I, args: unknown): I;
  static ownKeys(object: unknown): Array<string>;
}
export declare const Proxy: {
  new <O>(target: O, handler: unknown): O;
};
export declare function structuredClone<O>(object: O): O;

// Utility types. Each keeps the members of its first argument where they were declared.

export type Partial<T> = T;
export type Required<T> = T;
export type Readonly<T> = T;
export type NonNullable<T> = T;
export type NoInfer<T> = T;
export type Pick<T, K> = T;
export type Omit<T, K> = T;
export type Exclude<T, U> = T;
