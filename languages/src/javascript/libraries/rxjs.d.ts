export interface Observer<T> {
  next(value: T): void;
}
export interface Subscriber<T> extends Observer<T> {}
export declare class Subscription {}
export interface OperatorFunction<T, R> {
  (source: Observable<T>): Observable<R>;
}
export type MonoTypeOperatorFunction<T> = OperatorFunction<T, T>;
export type ObservableInput<T> = Observable<T> | PromiseLike<T> | Iterable<T>;
type Step<T, R> = OperatorFunction<T, R>;

export declare class Observable<T> {
  constructor(produce?: (subscriber: Subscriber<T>) => unknown);
  subscribe(next: ((value: T) => void) | Observer<T>): Subscription;
  forEach(next: (value: T) => void): Promise<void>;
  toPromise(): Promise<T>;
  pipe(): Observable<T>;
  pipe<A>(a: Step<T, A>): Observable<A>;
  pipe<A, B>(a: Step<T, A>, b: Step<A, B>): Observable<B>;
  pipe<A, B, C>(a: Step<T, A>, b: Step<A, B>, c: Step<B, C>): Observable<C>;
  pipe<A, B, C, D>(a: Step<T, A>, b: Step<A, B>, c: Step<B, C>, d: Step<C, D>): Observable<D>;
  pipe<A, B, C, D, E>(
    a: Step<T, A>, b: Step<A, B>, c: Step<B, C>, d: Step<C, D>,
    e: Step<D, E>,
  ): Observable<E>;
  pipe<A, B, C, D, E, F>(
    a: Step<T, A>, b: Step<A, B>, c: Step<B, C>, d: Step<C, D>,
    e: Step<D, E>, f: Step<E, F>,
  ): Observable<F>;
  pipe<A, B, C, D, E, F, G>(
    a: Step<T, A>, b: Step<A, B>, c: Step<B, C>, d: Step<C, D>,
    e: Step<D, E>, f: Step<E, F>, g: Step<F, G>,
  ): Observable<G>;
  pipe<A, B, C, D, E, F, G, H>(
    a: Step<T, A>, b: Step<A, B>, c: Step<B, C>, d: Step<C, D>,
    e: Step<D, E>, f: Step<E, F>, g: Step<F, G>, h: Step<G, H>,
  ): Observable<H>;
  pipe(a, b, c, d, e, f, g, h, i, ...more): Observable<unknown>;
}
export declare class Subject<T> extends Observable<T> {
  constructor();
  asObservable(): Observable<T>;
}
export declare class ReplaySubject<T> extends Subject<T> {}
export declare class AsyncSubject<T> extends Subject<T> {}
export declare class BehaviorSubject<T> extends Subject<T> {
  constructor(initial: T);
  value: T;
  getValue(): T;
}

// Sources

/** What each of a list, or of an object's members, emits. */
type Emitted<Sources> = Sources;
declare function emitted<T>(source: ObservableInput<T>): T;

export declare const EMPTY: Observable<never>;
export declare const NEVER: Observable<never>;
export declare function throwError(): Observable<never>;
export declare function timer(): Observable<number>;
export declare function interval(): Observable<number>;
export declare function of<T>(...values: Array<T>): Observable<T>;
export declare function from<T>(source: ObservableInput<T>): Observable<T>;
export declare function defer<T>(make: () => ObservableInput<T>): Observable<T>;
export declare function concat<T>(...sources: Array<ObservableInput<T>>): Observable<T>;
export declare function merge<T>(...sources: Array<ObservableInput<T>>): Observable<T>;
export declare function race<T>(...sources: Array<ObservableInput<T>>): Observable<T>;
export declare function combineLatest<Sources>(sources: Sources): Observable<Emitted<Sources>>;
export declare function zip<A, B = never, C = never>(
  a: ObservableInput<A>,
  b: ObservableInput<B>,
  c?: ObservableInput<C>,
): Observable<[A, B, C]>;
export declare function forkJoin<Sources>(sources: Sources): Observable<Emitted<Sources>>;
export declare function firstValueFrom<T>(source: Observable<T>): Promise<T>;
export declare function lastValueFrom<T>(source: Observable<T>): Promise<T>;

// Operators that pass values on. Each learns its `T` from its place in a `pipe`.

export declare function auditTime<T>(): Step<T, T>;
export declare function debounceTime<T>(): Step<T, T>;
export declare function delay<T>(): Step<T, T>;
export declare function distinct<T>(): Step<T, T>;
export declare function distinctUntilKeyChanged<T>(): Step<T, T>;
export declare function finalize<T>(): Step<T, T>;
export declare function observeOn<T>(): Step<T, T>;
export declare function repeat<T>(): Step<T, T>;
export declare function retry<T>(): Step<T, T>;
export declare function retryWhen<T>(): Step<T, T>;
export declare function sampleTime<T>(): Step<T, T>;
export declare function share<T>(): Step<T, T>;
export declare function shareReplay<T>(): Step<T, T>;
export declare function skip<T>(): Step<T, T>;
export declare function skipLast<T>(): Step<T, T>;
export declare function skipUntil<T>(): Step<T, T>;
export declare function subscribeOn<T>(): Step<T, T>;
export declare function take<T>(): Step<T, T>;
export declare function takeLast<T>(): Step<T, T>;
export declare function takeUntil<T>(): Step<T, T>;
export declare function throttleTime<T>(): Step<T, T>;
export declare function timeout<T>(): Step<T, T>;
export declare function audit<T>(judge: (value: T) => unknown): Step<T, T>;
export declare function debounce<T>(judge: (value: T) => unknown): Step<T, T>;
export declare function delayWhen<T>(judge: (value: T) => unknown): Step<T, T>;
export declare function filter<T>(judge: (value: T) => unknown): Step<T, T>;
export declare function find<T>(judge: (value: T) => unknown): Step<T, T>;
export declare function first<T>(judge: (value: T) => unknown): Step<T, T>;
export declare function last<T>(judge: (value: T) => unknown): Step<T, T>;
export declare function single<T>(judge: (value: T) => unknown): Step<T, T>;
export declare function skipWhile<T>(judge: (value: T) => unknown): Step<T, T>;
export declare function takeWhile<T>(judge: (value: T) => unknown): Step<T, T>;
export declare function throttle<T>(judge: (value: T) => unknown): Step<T, T>;
export declare function distinctUntilChanged<T>(same: (a: T, b: T) => boolean): Step<T, T>;
export declare function tap<T>(next: ((value: T) => void) | Observer<T>): Step<T, T>;

// Operators that give other values

export declare function map<T, R>(change: (value: T) => R): Step<T, R>;
export declare function concatMap<T, R>(change: (value: T) => ObservableInput<R>): Step<T, R>;
export declare function exhaustMap<T, R>(change: (value: T) => ObservableInput<R>): Step<T, R>;
export declare function flatMap<T, R>(change: (value: T) => ObservableInput<R>): Step<T, R>;
export declare function mergeMap<T, R>(change: (value: T) => ObservableInput<R>): Step<T, R>;
export declare function switchMap<T, R>(change: (value: T) => ObservableInput<R>): Step<T, R>;
export declare function catchError<T, R>(recover: () => ObservableInput<R>): Step<T, T | R>;
export declare function defaultIfEmpty<T, R>(value: R): Step<T, T | R>;
export declare function startWith<T, R>(value: R): Step<T, T | R>;
export declare function reduce<T, R>(add: (sum: R, value: T) => unknown, start: R): Step<T, R>;
export declare function scan<T, R>(add: (sum: R, value: T) => unknown, start: R): Step<T, R>;
export declare function pairwise<T>(): Step<T, [T, T]>;
export declare function toArray<T>(): Step<T, Array<T>>;
export declare function withLatestFrom<T, A, B>(
  a: ObservableInput<A>,
  b?: ObservableInput<B>,
): Step<T, [T, A, B]>;
export declare function combineLatestWith<T, A, B>(
  a: ObservableInput<A>,
  b?: ObservableInput<B>,
): Step<T, [T, A, B]>;
