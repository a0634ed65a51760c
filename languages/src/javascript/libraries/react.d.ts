// The hooks and component types through which a repository's own types travel.

declare namespace React {
  interface Context<T> {
    (props: { value: T }): unknown;
    Provider(props: { value: T }): unknown;
    Consumer(props: { children: (value: T) => unknown }): unknown;
  }
  interface RefObject<T> {
    current: T;
  }
  type MutableRefObject<T> = RefObject<T>;
  type FunctionComponent<P> = (props: P) => unknown;
  type FC<P> = FunctionComponent<P>;
  type ComponentType<P> = FunctionComponent<P>;
  type PropsWithChildren<P> = P;
  type SetStateAction<S> = S | ((previous: S) => S);
  type Dispatch<A> = (action: A) => void;
  type SetState<S> = Dispatch<SetStateAction<S>>;
  type ComponentProps<C> = C;
  type ComponentPropsWithRef<C> = C;
  type ComponentPropsWithoutRef<C> = C;
  // The props of "div", or of a package's component, are not the repository's.
  function propsOf(tag: string): HTMLAttributes;
  function propsOf<P = HTMLAttributes>(component: FC<P> | (new () => { props: P })): P;

  class Component<P, S> {
    constructor(props: P);
    props: P;
    state: S;
    setState(update: S | ((previous: S, props: P) => S)): void;
    forceUpdate(): void;
  }
  class PureComponent<P, S> extends Component<P, S> {}

  function cache(original: unknown): unknown;
  function createElement(component: unknown): unknown;
  function createContext<T>(fallback: T): Context<T>;
  function createRef<T>(): RefObject<T>;
  function forwardRef<R, P>(render: (props: P, ref: RefObject<R>) => unknown): FC<P>;
  function lazy<C>(load: () => Promise<{ default: C }>): C;
  function memo<P>(component: FC<P>, same?: (before: P, after: P) => boolean): FC<P>;
  function use<T>(source: Context<T> | PromiseLike<T>): T;
  function useCallback(callback: unknown): unknown;
  function useContext<T>(context: Context<T>): T;
  function useDeferredValue<T>(value: T): T;
  function useEffectEvent(callback: unknown): unknown;
  function useMemo<T>(compute: () => T): T;
  function useReducer<S>(reduce: (state: S) => S, initial: S): [S, () => void];
  function useRef<T>(initial?: T): RefObject<T>;
  function useState<S>(initial?: (() => S) | S): [S, SetState<S>];
  function useSyncExternalStore<T>(subscribe: unknown, read: () => T): T;
}
export = React;
