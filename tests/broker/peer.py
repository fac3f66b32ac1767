"""The other side of the broker, for the tests and the benchmark.

peer.py URL ADDRESS send      sends a message for each JSON line of standard input:
                              {"text" or "hex" or "map": the body, "id": …, "correlation": …}
peer.py URL ADDRESS take N    prints N messages, each as a JSON line
peer.py URL ADDRESS work MS   the example worker, slowed by MS; prints each request as it begins
peer.py URL ADDRESS target F  a day target that answers as the JSON file F says for each action:
                              an answer, or null for none; prints each request
"""
import json
import sys
import time
from pathlib import Path
from typing import Any

from proton import Message
from proton.handlers import MessagingHandler
from proton.reactor import Container

sys.dont_write_bytecode = True
sys.path.append(str(Path(__file__).resolve().parents[2] / "examples/broker"))
from worker import Durable, Worker  # noqa: E402

URL, ADDRESS, ROLE, ARGUMENT = (sys.argv[1:] + [""])[:4]


def show(message: Any) -> None:
    print(json.dumps({"id": message.id, "reply_to": message.reply_to, "durable": message.durable,
                      "content_type": message.content_type, "properties": message.properties,
                      "body": message.body}), flush=True)


class Send(MessagingHandler):
    def on_start(self, event: Any) -> None:
        connection = event.container.connect(URL, reconnect=False)
        sender = event.container.create_sender(connection, ADDRESS, options=Durable())
        self.unaccepted = 0
        for line in map(json.loads, sys.stdin):
            plain = line.get("text", line.get("map"))
            body = bytes.fromhex(line["hex"]) if "hex" in line else plain
            sender.send(Message(body, id=line.get("id"), correlation_id=line.get("correlation"),
                                durable=True, inferred="hex" in line))
            self.unaccepted += 1

    def on_accepted(self, event: Any) -> None:
        self.unaccepted -= 1
        if not self.unaccepted:
            event.connection.close()

    def on_transport_closed(self, event: Any) -> None:
        if self.unaccepted:
            sys.exit("not every message was accepted")


class Take(MessagingHandler):
    def on_start(self, event: Any) -> None:
        self.wanted = int(ARGUMENT)
        connection = event.container.connect(URL, reconnect=False)
        event.container.create_receiver(connection, ADDRESS, options=Durable()).flow(self.wanted)

    def on_message(self, event: Any) -> None:
        show(event.message)
        self.wanted -= 1
        if not self.wanted:
            event.connection.close()


class Ready(Worker):
    announced = False

    def on_link_opened(self, event: Any) -> None:
        if not self.announced:
            self.announced = True
            print("ready", flush=True)


class Work(Ready):
    def answer(self, request: Any) -> Any:
        show(request)
        time.sleep(int(ARGUMENT) / 1000)
        return super().answer(request)


class Target(Ready):
    def on_message(self, event: Any) -> None:
        request = json.loads(event.message.body)
        self.reply = json.loads(Path(ARGUMENT).read_text())[request["action"]]
        show(event.message)
        if self.reply is None:
            self.accept(event.delivery)
            self.receiver.flow(1)
        else:
            super().on_message(event)

    def answer(self, request: Any) -> Any:
        return self.reply


Container({"send": Send, "take": lambda: Take(prefetch=0), "work": lambda: Work(URL, ADDRESS),
           "target": lambda: Target(URL, ADDRESS)}[ROLE]()).run()
