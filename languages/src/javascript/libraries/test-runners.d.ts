// Tests with fixtures, in Playwright and Vitest

/** The value of each fixture: what its function passes to `use`, or else the member itself. */
type Fixtures<Definitions> = Definitions;
type Setup<T> = { __passes: T };
declare function fixture<T>(definition: Setup<T> | [Setup<T> | T] | T): T;

type Body<Args> = (args: Args) => unknown;

export interface TestType<Args> {
  (title: string, second: Body<Args>, third?: Body<Args>): void;
  concurrent: this;
  fail: this;
  fails: this;
  fixme: this;
  only: this;
  sequential: this;
  skip: this;
  runIf(): this;
  skipIf(): this;
  beforeAll(first: Body<Args>, second?: Body<Args>): void;
  beforeEach(first: Body<Args>, second?: Body<Args>): void;
  afterAll(first: Body<Args>, second?: Body<Args>): void;
  afterEach(first: Body<Args>, second?: Body<Args>): void;
  extend<Own = never, Shared = never, Definitions>(
    definitions: Record<string, Body<Own & Shared & Fixtures<Definitions> & Args>> & Definitions,
  ): TestType<Own & Shared & Fixtures<Definitions> & Args>;
}
export declare const test: TestType<unknown>;
export declare const it: TestType<unknown>;
export declare function mergeTests<A, B = never, C = never, D = never, E = never>(
  a: TestType<A>,
  b?: TestType<B>,
  c?: TestType<C>,
  d?: TestType<D>,
  e?: TestType<E>,
): TestType<A & B & C & D & E>;
export default test;

// Mocks, in Jest and Vitest

interface Spy<R> {
  mockReturnValue(value: R): this;
  mockReturnValueOnce(value: R): this;
  mockResolvedValue(value: R): this;
  mockResolvedValueOnce(value: R): this;
  mockImplementation(body: () => PromiseLike<R> | R): this;
  mockImplementationOnce(body: () => PromiseLike<R> | R): this;
}
interface Mocker {
  mock<M>(path: M, factory?: (importOriginal: () => Promise<M>) => unknown): this;
  doMock<M>(path: M, factory?: (importOriginal: () => Promise<M>) => unknown): this;
  unmock(path: string): this;
  doUnmock(path: string): this;
  dontMock(path: string): this;
  setMock(path: string): this;
  unstable_mockModule(path: string): this;
  requireActual<M>(path: M): M;
  requireMock<M>(path: M): M;
  createMockFromModule<M>(path: M): M;
  importActual<M>(path: M): Promise<M>;
  importMock<M>(path: M): Promise<M>;
  spyOn<R>(object: unknown, name: () => PromiseLike<R> | R): Spy<R>;
  replaceProperty(object: unknown, name: string): unknown;
  hoisted<T>(make: () => T): T;
  mocked<T>(original: T): T;
}
export declare const jest: Mocker;
export declare const vi: Mocker;
export declare const vitest: Mocker;
