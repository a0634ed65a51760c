"""Tests of the checkout, against stock that never runs out."""

from orders.checkout import Checkout
from orders.models import Line, Order
from orders.payments import GiftCards


class EndlessStock:
    def reserve(self, line: Line) -> int:
        return line.units

    def commit(self, lease: int) -> None:
        pass


def test_an_order_is_charged_its_total() -> None:
    cards = GiftCards({"guest": 2000})
    Checkout(EndlessStock(), cards).place(Order("guest", [Line("mug", 2, 900)]))
    assert cards.balances == {"guest": 200}
