// superagent, and supertest, which is given the application first.
export interface Agent {
  (application: unknown): Agent;
  agent(application?: unknown): Agent;
  get(url: string): unknown;
  post(url: string): unknown;
  put(url: string): unknown;
  patch(url: string): unknown;
  delete(url: string): unknown;
  del(url: string): unknown;
  head(url: string): unknown;
  options(url: string): unknown;
}
export type SuperAgentTest = Agent;
export type SuperTest<T> = Agent;
declare const request: Agent;
export = request;
