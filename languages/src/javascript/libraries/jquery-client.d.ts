interface JQueryStatic {
  ajax(first: unknown, settings?: unknown): unknown;
  get(first: unknown): unknown;
  getJSON(first: unknown): unknown;
  post(first: unknown): unknown;
}
declare const $: JQueryStatic;
export = $;
