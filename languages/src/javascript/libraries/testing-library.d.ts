export interface RenderHookResult<Result> {
  result: { current: Result };
}
export declare function renderHook<Result, Props>(
  hook: (props: Props) => Result,
  options?: { initialProps: Props },
): RenderHookResult<Result>;
