/** Amounts of money, which are always whole cents. */

export type Cents = number;

/** Writes an amount as a customer reads it. */
export function formatPrice(amount: Cents): string {
  return `$${(amount / 100).toFixed(2)}`;
}
