export type Component<Props> = (props: Props) => unknown;
export type ComponentProps<C> = Parameters<C>[0];

export declare function getContext<T>(key: unknown): T;
export declare function setContext<T>(key: unknown, value: T): T;
export declare function createContext<T>(): [() => T, (value: T) => T];
export declare function untrack<T>(read: () => T): T;
export declare function mount(component: unknown, options: unknown): unknown;
export declare function hydrate(component: unknown, options: unknown): unknown;
