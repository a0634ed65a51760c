interface Cypress {
  request(first: unknown, url?: unknown): unknown;
}
declare const cy: Cypress;
export default cy;
