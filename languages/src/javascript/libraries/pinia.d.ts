import { Ref } from "vue";

/** Reading a getter gives what it returns. */
type Results<Getters> = Getters;
declare function result<T>(getter: () => T): T;

/** Reading a ref gives what it holds. */
type Unwrapped<Members> = Members;
declare function unwrap<T>(member: Ref<T> | T): T;

type Wrapped<Members> = Members;
declare function wrap<T>(member: T): Ref<T>;

interface Store<State> {
  $state: State;
  $dispose(): void;
  $onAction(): unknown;
  $patch(change: (state: State) => void): void;
  $reset(): void;
  $subscribe(listener: (mutation: unknown, state: State) => void): unknown;
}
type Options<State, Getters, Actions> = {
  state: () => State;
  getters: Record<string, (this: State, state: State) => unknown>;
  actions: Record<string, (this: Results<Getters> & State & Store<State>) => unknown>;
} & { getters: Getters; actions: Actions };

export declare function defineStore<Id, Members>(
  id: string,
  setup: () => Members,
  options?: unknown,
): () => Unwrapped<Members> & Store<Members>;
export declare function defineStore<Id, State = never, Getters = never, Actions = never>(
  id: string,
  options: Options<State, Getters, Actions>,
): () => Actions & Results<Getters> & State & Store<State>;
export declare function defineStore<Id, State = never, Getters = never, Actions = never>(
  options: Options<State, Getters, Actions>,
): () => Actions & Results<Getters> & State & Store<State>;

export declare function storeToRefs<Members>(store: Members): Wrapped<Members>;
export declare function mapActions<Members>(useStore: () => Members): Members;
export declare function mapState<Members>(useStore: () => Members): Members;
export declare function mapWritableState<Members>(useStore: () => Members): Members;
