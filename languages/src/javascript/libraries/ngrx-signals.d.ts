interface Feature<Members> {
  members: Members;
}
type Store<Members> = new () => Members;
export declare function withMethods<M>(make: (store: unknown) => M): Feature<M>;
export declare function withComputed<M>(make: (store: unknown) => M): Feature<M>;
export declare function withProps<M>(make: (store: unknown) => M): Feature<M>;
export declare function signalStore<A, B, C, D, E, F>(
  a: Feature<A>,
  b?: Feature<B>,
  c?: Feature<C>,
  d?: Feature<D>,
  e?: Feature<E>,
  f?: Feature<F>,
): Store<F & E & D & C & B & A>;
