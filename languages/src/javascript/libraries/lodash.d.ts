declare namespace _ {
  function curry(original: unknown): unknown;
  function debounce(original: unknown): unknown;
  function memoize(original: unknown): unknown;
  function once(original: unknown): unknown;
  function partial(original: unknown): unknown;
  function throttle(original: unknown): unknown;

  type Judge<T> = (item: T) => unknown;

  function clone<T>(value: T): T;
  function cloneDeep<T>(value: T): T;
  function omit<T>(object: T): T;
  function pick<T>(object: T): T;
  function chunk<T>(items: Iterable<T>): Array<Array<T>>;
  function compact<T>(items: Iterable<T>): Array<T>;
  function uniq<T>(items: Iterable<T>): Array<T>;
  function first<T>(items: Iterable<T>): T;
  function head<T>(items: Iterable<T>): T;
  function last<T>(items: Iterable<T>): T;
  function find<T>(items: Iterable<T>, judge: Judge<T>): T;
  function maxBy<T>(items: Iterable<T>, judge: Judge<T>): T;
  function minBy<T>(items: Iterable<T>, judge: Judge<T>): T;
  function filter<T>(items: Iterable<T>, judge: Judge<T>): Array<T>;
  function orderBy<T>(items: Iterable<T>, judge: Judge<T>): Array<T>;
  function sortBy<T>(items: Iterable<T>, judge: Judge<T>): Array<T>;
  function uniqBy<T>(items: Iterable<T>, judge: Judge<T>): Array<T>;
  function groupBy<T>(items: Iterable<T>, judge: Judge<T>): Record<string, Array<T>>;
  function keyBy<T>(items: Iterable<T>, judge: Judge<T>): Record<string, T>;
  function forEach<T>(items: Iterable<T>, visit: Judge<T>): void;
  function map<T, R>(items: Iterable<T>, change: (item: T) => R): Array<R>;
}
export = _;
