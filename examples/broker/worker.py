#!/usr/bin/python3
"""A worker for a program with `reply = true`. Run as many as you like, on any machines.

Usage: worker.py URL ADDRESS, such as worker.py amqp://127.0.0.1:5672 /queue/loyalty
It needs Debian's python3-qpid-proton. BROKER_USER and BROKER_PASSWORD sign it in.
"""
import json
import os
import sys
from decimal import Decimal
from typing import Any

from proton import Message, Terminus  # type: ignore[import]
from proton.handlers import MessagingHandler  # type: ignore[import]
from proton.reactor import Container, LinkOption  # type: ignore[import]


def work(message_id: str, sale: dict[str, Any]) -> dict[str, Any]:
    """Gives the answer. Code 0 is success, 75 asks for a retry, and any other is a refusal.

    A broker gives a message to another worker if the first dies, so work that has an effect
    must remember `message_id`, and answer a repeat without doing it again.
    """
    total = Decimal(sale["data"]["price"]) * sale["data"]["quantity"]
    if total < 0:
        return {"code": 1, "message": "a refund earns no points"}
    return {"code": 0, "points": int(total)}  # the `then` script has this as @points


class Durable(LinkOption):  # type: ignore[misc]
    """RabbitMQ refuses a link to a durable queue unless the link says that it is one."""

    def apply(self, link: Any) -> None:
        (link.source if link.is_receiver else link.target).durability = Terminus.CONFIGURATION


class Worker(MessagingHandler):  # type: ignore[misc]
    """Holds one request at a time, and accepts it only once the broker has the reply."""

    def __init__(self, url: str, address: str) -> None:
        super().__init__(prefetch=0, auto_accept=False)
        self.url, self.address = url, address
        self.senders: dict[str, Any] = {}
        self.request: Any = None

    def on_start(self, event: Any) -> None:
        self.connect(event.container)

    def connect(self, container: Any) -> None:
        self.senders = {}
        self.connection = container.connect(
            self.url, user=os.getenv("BROKER_USER"), password=os.getenv("BROKER_PASSWORD"),
            heartbeat=60, reconnect=False)
        self.receiver = container.create_receiver(self.connection, self.address, options=Durable())
        self.receiver.flow(1)

    def answer(self, request: Any) -> dict[str, Any]:
        try:
            return work(request.id, json.loads(request.body))
        except Exception as error:  # so that one bad message cannot stop every worker in turn
            return {"code": 1, "message": repr(error)}

    def on_message(self, event: Any) -> None:
        request, self.request = event.message, event.delivery
        if request.reply_to not in self.senders:
            self.senders[request.reply_to] = event.container.create_sender(
                self.connection, request.reply_to, options=Durable())
        self.senders[request.reply_to].send(
            Message(json.dumps(self.answer(request)), correlation_id=request.id, durable=True))

    def on_accepted(self, event: Any) -> None:
        self.accept(self.request)
        self.receiver.flow(1)

    def on_rejected(self, event: Any) -> None:
        self.connection.close()  # which gives the request back

    on_released = on_link_error = on_session_error = on_connection_error = on_rejected

    def on_transport_closed(self, event: Any) -> None:
        event.container.schedule(1, self)

    def on_timer_task(self, event: Any) -> None:
        self.connect(event.container)


if __name__ == "__main__":
    Container(Worker(sys.argv[1], sys.argv[2])).run()
