// `Declared` is the state's type where one is stated, and `Made` the object that makes the state.
type Functions<T> = T;
type State<Declared, Made> = Declared | Functions<Made>;

type Setter<S> = (update: (state: S) => unknown) => void;
type Initializer<Seen, Made> = (set: Setter<Seen>, get: () => Seen, store: StoreApi<Seen>) => Made;

// The result is left unknown, so that a slice of this type gives the object that it really makes.
export type StateCreator<S> = Initializer<S, unknown>;

export interface StoreApi<S> {
  getState(): S;
  getInitialState(): S;
  setState: Setter<S>;
  subscribe(listener: (state: S, previous: S) => void): unknown;
}
interface Hook<S> extends StoreApi<S> {
  (): S;
  <Selected>(selector: (state: S) => Selected, same?: unknown): Selected;
}
export type UseBoundStore<Store> = Store;

interface Create {
  <Declared = never>(): <Made>(
    initializer: Initializer<State<Declared, Made>, Made>,
  ) => Hook<State<Declared, Made>>;
  <Declared, Mutators, Made>(
    initializer: Initializer<State<Declared, Made>, Declared & Made>,
    same?: unknown,
  ): Hook<State<Declared, Made>>;
}
export declare const create: Create;
export declare const createStore: Create;
export declare const createWithEqualityFn: Create;
export default create;

export declare function useStore<S>(store: StoreApi<S>): S;
export declare function useStore<S, Selected>(
  store: StoreApi<S>,
  selector: (state: S) => Selected,
): Selected;
export declare function useShallow<S, Selected>(
  selector: (state: S) => Selected,
): (state: S) => Selected;

// Middleware. The first type parameter takes what a caller states, and the place gives `Seen`.

interface Middleware {
  <Stated, Mutators, Others, Stored, Seen, Made>(
    initializer: Initializer<Seen | Functions<Made>, Made>,
    options?: unknown,
  ): Initializer<Seen, Made>;
}
export declare const devtools: Middleware;
export declare const immer: Middleware;
export declare const persist: Middleware;
export declare const subscribeWithSelector: Middleware;
export declare function combine<Initial, Made>(
  initial: Initial,
  initializer: Initializer<Initial & Made, Made>,
): Initializer<Initial & Made, Initial & Made>;
