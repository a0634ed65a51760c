// The hooks and component types through which a repository's own types travel.

declare namespace React {
  interface Context<T> {
    __provided: T;
  }
  interface RefObject<T> {
    current: T;
  }
  type MutableRefObject<T> = RefObject<T>;
  type FunctionComponent<P> = (props: P) => unknown;
  type FC<P> = FunctionComponent<P>;
  type ComponentType<P> = FunctionComponent<P>;
  type PropsWithChildren<P> = P;
  type SetState<S> = (update: (previous: S) => S) => void;

  class Component<P, S> {
    constructor(props: P);
    props: P;
    state: S;
    setState(update: (previous: S, props: P) => S): void;
    forceUpdate(): void;
  }
  class PureComponent<P, S> extends Component<P, S> {}

  function createContext<T>(fallback: T): Context<T>;
  function createRef<T>(): RefObject<T>;
  function forwardRef<R, P>(render: (props: P, ref: RefObject<R>) => unknown): FC<P>;
  function lazy<C>(load: () => Promise<{ default: C }>): C;
  function memo<P>(component: FC<P>): FC<P>;
  function useContext<T>(context: Context<T>): T;
  function useDeferredValue<T>(value: T): T;
  function useMemo<T>(compute: () => T): T;
  function useReducer<S>(reduce: (state: S) => S, initial: S): [S, () => void];
  function useRef<T>(initial?: T): RefObject<T>;
  function useState<S>(initial?: (() => S) | S): [S, SetState<S>];
  function useSyncExternalStore<T>(subscribe: unknown, read: () => T): T;
}
export = React;
