/** The checkout page. */

import type { Cart } from "./cart";
import type { OrderService } from "./client";
import { formatPrice } from "./money";

/** Shows what is due, and places the order when the customer pays. */
export class CheckoutPage {
  constructor(
    private readonly cart: Cart,
    private readonly orders: OrderService,
    private readonly status: HTMLElement,
  ) {}

  render(): void {
    this.status.textContent = `To pay: ${formatPrice(this.cart.total())}`;
  }

  /** Places the order and empties the cart. */
  async pay(): Promise<void> {
    const { receipt, total } = await this.orders.submit(this.cart);
    this.cart.clear();
    this.status.textContent = `Paid ${formatPrice(total)}. Your receipt is ${receipt}.`;
  }
}
