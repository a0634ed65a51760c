"""Orders and their lines."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Line:
    """Some units of one product."""

    sku: str
    units: int
    unit_price: int

    def subtotal(self) -> int:
        """Return the price of all its units, in cents."""
        return self.units * self.unit_price


@dataclass
class Order:
    """What one customer buys at once."""

    customer: str
    lines: list[Line]
    receipt: str | None = None

    def total(self) -> int:
        """Return the amount to charge, in cents."""
        return sum(line.subtotal() for line in self.lines)
