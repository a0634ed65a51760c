declare namespace node {
  function callbackify(original: unknown): unknown;
  function deprecate(original: unknown): unknown;
  function promisify(original: unknown): unknown;
  function fork(script: string): unknown;
  class Worker {
    constructor(script: string);
  }
}
export = node;
