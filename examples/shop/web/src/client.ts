/** The client of the order service. */

import type { Cart } from "./cart";
import type { Cents } from "./money";

export interface Confirmation {
  receipt: string;
  total: Cents;
}

/** Where orders go. */
export interface OrderService {
  /** Pays for a cart. */
  submit(cart: Cart): Promise<Confirmation>;
}

/** Sends orders to the order service over HTTP. */
export class HttpOrders implements OrderService {
  constructor(private readonly url: string) {}

  async submit(cart: Cart): Promise<Confirmation> {
    const body = JSON.stringify(cart.units());
    const response = await fetch(`${this.url}/orders`, { method: "POST", body });
    if (!response.ok) {
      throw new Error(await response.text());
    }
    return (await response.json()) as Confirmation;
  }
}
