"""Stock, suppliers and purchase orders. A supplier can have a minimum order, or have stopped trading."""

from typing import Any, TypedDict

from langchain_core.tools import tool

READ_ONLY = ["list_*", "get_*"]
STATE: dict[str, Any] = {"stock": [], "quotes": {}, "closed": [], "minimums": {}, "orders": {}, "messages": []}


class Product(TypedDict):
    sku: str
    on_hand: int
    reorder_below: int
    target: int


class Quote(TypedDict):
    supplier: str
    unit_price: float


class Order(TypedDict):
    id: str
    sku: str
    supplier: str
    quantity: int
    status: str


@tool
def list_stock() -> list[Product]:
    """Every product and its stock levels."""
    return list(STATE["stock"])


@tool
def get_quotes(sku: str) -> list[Quote]:
    """What each supplier charges for a product."""
    return [Quote(supplier=supplier, unit_price=price) for supplier, price in STATE["quotes"][sku].items()]


@tool
def list_orders() -> list[Order]:
    """Every purchase order. Its status is draft, submitted or cancelled."""
    return list(STATE["orders"].values())


@tool
def draft_order(sku: str, supplier: str, quantity: int) -> Order:
    """Draft a purchase order. The supplier sees nothing until it is submitted."""
    if supplier in STATE["closed"]:
        raise ValueError(f"{supplier} has stopped trading.")
    id = f"PO{len(STATE['orders']) + 1}"
    STATE["orders"][id] = order = Order(id=id, sku=sku, supplier=supplier, quantity=quantity, status="draft")
    return order


@tool
def submit_order(order_id: str) -> Order:
    """Send a draft to its supplier."""
    order: Order = STATE["orders"][order_id]
    if order["quantity"] < (least := STATE["minimums"].get(order["supplier"], 0)):
        raise ValueError(f"{order['supplier']} takes no order below {least} units. Cancel the draft and order {least}.")
    order["status"] = "submitted"
    return order


@tool
def cancel_order(order_id: str) -> Order:
    """Cancel a purchase order."""
    order: Order = STATE["orders"][order_id]
    order["status"] = "cancelled"
    return order


@tool
def post_message(channel: str, text: str) -> str:
    """Post in a chat channel."""
    STATE["messages"].append({"channel": channel, "text": text})
    return "posted"
