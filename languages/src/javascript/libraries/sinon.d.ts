interface Sandbox {
  createSandbox(): Sandbox;
  createStubInstance<T>(type: new () => T): T;
  replace(object: unknown, name: string): unknown;
  spy(object: unknown, name: string): unknown;
  stub(object: unknown, name: string): unknown;
}
declare const sinon: Sandbox;
export = sinon;
