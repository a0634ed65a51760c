type Fetch<Data> = () => PromiseLike<Data> | Data;

export interface UseQueryResult<Data> {
  data: Data;
}
/** With `select`, the data is what that returns. */
export declare function useQuery<Data, Failure, Selected = never>(options: {
  queryFn: Fetch<Data>;
  select?: (data: Data) => Selected;
}): UseQueryResult<Selected & Data>;
export declare const useSuspenseQuery: typeof useQuery;
export declare function useInfiniteQuery<Page>(options: {
  queryFn: Fetch<Page>;
  getNextPageParam?: (last: Page, all: Array<Page>) => unknown;
}): UseQueryResult<{ pages: Array<Page> }>;
export declare const useSuspenseInfiniteQuery: typeof useInfiniteQuery;
export declare function queryOptions<Options>(options: Options): Options;
export declare const infiniteQueryOptions: typeof queryOptions;

interface Mutation<Run, Data> {
  mutate: Run;
  mutateAsync: Run;
  data: Data;
}
export declare function useMutation<Data, Failure, Variables, Context, Run>(options: {
  mutationFn: Run & ((variables: Variables) => PromiseLike<Data> | Data);
  onMutate?: (variables: Variables) => PromiseLike<Context> | Context;
  onSuccess?: (data: Data, variables: Variables, context: Context) => unknown;
  onError?: (error: Failure, variables: Variables, context: Context) => unknown;
  onSettled?: (data: Data, error: Failure, variables: Variables, context: Context) => unknown;
}): Mutation<Run, Data>;
