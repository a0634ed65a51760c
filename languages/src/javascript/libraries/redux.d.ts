/** An action creator stands for its reducer, which is a function or `{ reducer, prepare }`. */
type Actions<Reducers> = Reducers;
declare function action<Reducer>(definition: { reducer: Reducer } | Reducer): Reducer;

/** The state that each reducer keeps. */
type States<Reducers> = Reducers;
declare function state<State>(reducer: () => State): State;

export interface Slice<State, Reducers, Selectors> {
  actions: Actions<Reducers>;
  caseReducers: Actions<Reducers>;
  selectors: Selectors;
  reducer: () => State;
  getInitialState(): State;
  getSelectors(): Selectors;
}
interface Builder<State> {
  addCase(action: unknown, reducer: (state: State) => unknown): this;
  addMatcher(matcher: unknown, reducer: (state: State) => unknown): this;
  addDefaultCase(reducer: (state: State) => unknown): this;
}
export declare function createSlice<State, Stated, Name, Selectors, Path, Reducers>(
  options: {
    initialState: (() => State) | State;
    reducers: Record<string, (state: State) => unknown>;
    selectors: Record<string, (state: State) => unknown>;
    extraReducers: (builder: Builder<State>) => void;
  } & { reducers: (() => Reducers) | Reducers; selectors: Selectors },
): Slice<State, Reducers, Selectors>;

export interface Store<State> {
  getState(): State;
}
export declare function combineReducers<Reducers>(reducers: Reducers): () => States<Reducers>;
export declare function configureStore<State = never, Action, Reducers = never>(options: {
  reducer: (() => State) | Reducers;
}): Store<States<Reducers> & State>;

interface SelectorHook<Known> {
  <State, Selected>(selector: (state: Known & State) => Selected): Selected;
  withTypes<State>(): SelectorHook<State>;
}
export type TypedUseSelectorHook<State> = SelectorHook<State>;
export declare const useSelector: SelectorHook<never>;
