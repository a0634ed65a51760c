"""The ways to pay."""

from abc import ABC, abstractmethod


class PaymentDeclinedError(Exception):
    """The customer cannot pay."""


class Gateway(ABC):
    """Moves money from a customer to the shop."""

    @abstractmethod
    def charge(self, customer: str, cents: int) -> str:
        """Take a payment and return its receipt."""

    @abstractmethod
    def refund(self, customer: str, cents: int) -> None:
        """Give a payment back."""


class GiftCards(Gateway):
    """Pays from a prepaid balance."""

    def __init__(self, balances: dict[str, int]) -> None:
        self.balances = balances

    def charge(self, customer: str, cents: int) -> str:
        if self.balances.get(customer, 0) < cents:
            raise PaymentDeclinedError(customer)
        self.balances[customer] -= cents
        return f"gift-{customer}-{cents}"

    def refund(self, customer: str, cents: int) -> None:
        self.balances[customer] += cents


class Invoices(Gateway):
    """Bills trusted customers at the end of the month."""

    def __init__(self) -> None:
        self.entries: list[tuple[str, int]] = []

    def charge(self, customer: str, cents: int) -> str:
        self.entries.append((customer, cents))
        return f"invoice-{len(self.entries)}"

    def refund(self, customer: str, cents: int) -> None:
        self.entries.append((customer, -cents))
