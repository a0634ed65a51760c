import { Observable, OperatorFunction, Subject } from "rxjs";

// Injection

export type Type<T> = new () => T;
export type ProviderToken<T> = InjectionToken<T> | Type<T>;
export declare class InjectionToken<T> {
  constructor(description: string, options?: { factory: () => T });
}
export declare class Injector {
  static create(options: unknown): Injector;
  get<T>(token: ProviderToken<T>): T;
}
export declare class EnvironmentInjector extends Injector {}
export declare function inject<T>(token: ProviderToken<T>): T;
export declare function forwardRef<T>(later: () => T): T;
export declare function runInInjectionContext<T>(injector: unknown, run: () => T): T;

// Signals

export interface Signal<T> {
  (): T;
}
export interface WritableSignal<T> extends Signal<T> {
  update(change: (value: T) => T): void;
  asReadonly(): Signal<T>;
}
export type InputSignal<T> = Signal<T>;
export interface ModelSignal<T> extends WritableSignal<T>, OutputRef<T> {}
export interface ResourceRef<T> {
  value: WritableSignal<T>;
}
export declare function signal<T>(initial: T): WritableSignal<T>;
export declare function computed<T>(compute: () => T): Signal<T>;
export declare function untracked<T>(read: () => T): T;
export declare function linkedSignal<T>(compute: () => T): WritableSignal<T>;
export declare function linkedSignal<S, T>(options: {
  source: () => S;
  computation: (source: S) => T;
}): WritableSignal<T>;
export declare function resource<T>(options: { loader: () => PromiseLike<T> }): ResourceRef<T>;

// Inputs and outputs

interface InputFunction {
  <T>(initial?: T): Signal<T>;
  required<T>(): Signal<T>;
}
interface ModelFunction {
  <T>(initial?: T): ModelSignal<T>;
  required<T>(): ModelSignal<T>;
}
export declare const input: InputFunction;
export declare const model: ModelFunction;
export interface OutputRef<T> {
  subscribe(next: (value: T) => void): unknown;
}
export interface OutputEmitterRef<T> extends OutputRef<T> {}
export declare function output<T>(): OutputEmitterRef<T>;
export declare class EventEmitter<T> extends Subject<T> {}

// Queries. With `read`, a query gives that token's value and not the locator's.

interface ChildQuery {
  <L, T>(locator: unknown, options: { read: ProviderToken<T> }): Signal<T>;
  <T>(locator: ProviderToken<T> | string, options?: unknown): Signal<T>;
  required: ChildQuery;
}
interface ChildrenQuery {
  <L, T>(locator: unknown, options: { read: ProviderToken<T> }): Signal<Array<T>>;
  <T>(locator: ProviderToken<T> | string, options?: unknown): Signal<Array<T>>;
}
export declare const viewChild: ChildQuery;
export declare const contentChild: ChildQuery;
export declare const viewChildren: ChildrenQuery;
export declare const contentChildren: ChildrenQuery;
export declare class QueryList<T> extends ReadonlyArray<T> {
  first: T;
  last: T;
  get(index: number): T;
  toArray(): Array<T>;
}

// Components that code creates

export declare class ComponentRef<C> {
  instance: C;
  injector: Injector;
}
export declare class ViewContainerRef {
  injector: Injector;
  createComponent<C>(component: Type<C>): ComponentRef<C>;
}
export declare function createComponent<C>(component: Type<C>): ComponentRef<C>;

// Between signals and observables

export declare function toSignal<T>(source: Observable<T>): Signal<T>;
export declare function toObservable<T>(source: Signal<T>): Observable<T>;
export declare function takeUntilDestroyed<T>(): OperatorFunction<T, T>;
export declare function outputFromObservable<T>(source: Observable<T>): OutputRef<T>;
export declare function outputToObservable<T>(source: OutputRef<T>): Observable<T>;
export declare function rxResource<T>(options: {
  stream?: () => Observable<T>;
  loader?: () => Observable<T>;
}): ResourceRef<T>;

// Tests

export interface DebugElement {
  injector: Injector;
}
export declare class ComponentFixture<C> {
  componentInstance: C;
  componentRef: ComponentRef<C>;
  debugElement: DebugElement;
}
export declare class TestBed {
  static configureTestingModule(): typeof TestBed;
  static inject<T>(token: ProviderToken<T>): T;
  static get<T>(token: ProviderToken<T>): T;
  static createComponent<C>(component: Type<C>): ComponentFixture<C>;
  static runInInjectionContext<T>(run: () => T): T;
}
