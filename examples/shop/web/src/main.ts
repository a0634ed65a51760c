/** Wires the page together. */

import { Cart, type Product } from "./cart";
import { CheckoutPage } from "./checkout";
import { HttpOrders } from "./client";

const MUG: Product = { sku: "mug", title: "Mug", price: 900 };

/** Starts the shop in a document that has the buttons and the status line. */
export function start(buy: HTMLElement, pay: HTMLElement, status: HTMLElement): void {
  const cart = new Cart();
  const page = new CheckoutPage(cart, new HttpOrders("/api"), status);
  buy.addEventListener("click", () => {
    cart.add(MUG);
    page.render();
  });
  pay.addEventListener("click", () => void page.pay());
}
