"""The client of the stock service."""

import json
from typing import Protocol
from urllib.error import HTTPError
from urllib.request import urlopen

from orders.models import Line


class LeaseExpiredError(Exception):
    """The stock was given back before the customer paid."""


class Stock(Protocol):
    """Holds stock while a customer pays."""

    def reserve(self, line: Line) -> int:
        """Hold the units of a line, and return the id of the lease."""

    def commit(self, lease: int) -> None:
        """Turn a lease into a sale."""


class StockClient:
    """Talks to the stock service over HTTP."""

    def __init__(self, url: str) -> None:
        self.url = url

    def reserve(self, line: Line) -> int:
        return self._post("grant", {"SKU": line.sku, "Units": line.units})

    def commit(self, lease: int) -> None:
        try:
            self._post("commit", {"ID": lease})
        except HTTPError as error:
            raise LeaseExpiredError(lease) from error

    def _post(self, action: str, body: dict[str, object]) -> int:
        with urlopen(f"{self.url}/{action}", json.dumps(body).encode()) as response:
            return int(json.load(response)["ID"])
