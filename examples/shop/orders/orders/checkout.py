"""Turns an order into a sale."""

from orders.models import Order
from orders.payments import Gateway
from orders.stock import LeaseExpiredError, Stock


class Checkout:
    """Reserves stock, takes the payment, and keeps the order."""

    def __init__(self, stock: Stock, gateway: Gateway) -> None:
        self.stock = stock
        self.gateway = gateway
        self.placed: list[Order] = []

    def place(self, order: Order) -> None:
        """Place an order, and refund it if its stock is no longer held."""
        leases = [self.stock.reserve(line) for line in order.lines]
        order.receipt = self.gateway.charge(order.customer, order.total())
        try:
            for lease in leases:
                self.stock.commit(lease)
        except LeaseExpiredError:
            self.gateway.refund(order.customer, order.total())
            raise
        self.placed.append(order)

    def history(self, customer: str) -> list[Order]:
        """Return a customer's orders, oldest first."""
        return [order for order in self.placed if order.customer == customer]
