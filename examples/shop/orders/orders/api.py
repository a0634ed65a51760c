"""The endpoints that the browser calls."""

from fastapi import FastAPI

from orders.checkout import Checkout
from orders.models import Line, Order
from orders.payments import Invoices
from orders.stock import StockClient

PRICES = {"mug": 900, "teapot": 3400}

app = FastAPI()
checkout = Checkout(StockClient("http://localhost:8081"), Invoices())


@app.post("/api/orders")
def create_order(customer: str, units: dict[str, int]) -> dict[str, object]:
    """Charge a customer for some units of each product."""
    lines = [Line(sku, count, PRICES[sku]) for sku, count in units.items()]
    order = Order(customer, lines)
    checkout.place(order)
    return describe(order)


@app.get("/api/orders")
def list_orders(customer: str) -> list[dict[str, object]]:
    """Return a customer's earlier orders."""
    return [describe(order) for order in checkout.history(customer)]


def describe(order: Order) -> dict[str, object]:
    """Return an order as the browser sees it."""
    return {"receipt": order.receipt, "total": order.total()}
