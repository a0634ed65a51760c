/** The shopping cart. */

import type { Cents } from "./money";

export interface Product {
  sku: string;
  title: string;
  price: Cents;
}

/** The products that a customer has picked, with the units of each. */
export class Cart {
  private readonly picked = new Map<Product, number>();

  /** Puts units of a product into the cart. */
  add(product: Product, units = 1): void {
    this.picked.set(product, (this.picked.get(product) ?? 0) + units);
  }

  /** The price of everything in the cart. */
  total(): Cents {
    return [...this.picked].reduce((sum, [product, units]) => sum + product.price * units, 0);
  }

  /** The units of each SKU, as the order service takes them. */
  units(): Record<string, number> {
    return Object.fromEntries([...this.picked].map(([product, units]) => [product.sku, units]));
  }

  clear(): void {
    this.picked.clear();
  }
}
