"""Works a shop's console and its head office's engine, and fails unless what they hold stays flat.

Usage: soak.py BUILD_FOLDER MINUTES, on a screen of its own. scripts/soak does that.
"""
import http.client
import http.server
import itertools
import json
import os
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import date, timedelta
from pathlib import Path
from string import Template
from typing import Any

HERE = Path(__file__).resolve().parent
BUILD = Path(sys.argv[1]).resolve()
SECONDS = round(float(sys.argv[2]) * 60)
PEER = ["/usr/bin/python3", HERE.parent / "broker/peer.py"]
MIB = 2**20
# How much each figure may rise from the second quarter of the run to the last.
ALLOWED = {"memory, MiB": 3, "descriptors": 2, "threads": 1, "processes": 1, "WAL, MiB": 2}
# Enough to fill SQLite's caches and the WAL, which would otherwise grow for the whole run.
SALES_BEFORE = 300_000

keys = itertools.count(1)


def run(*command: Any, stdin: str = "") -> str:
    ended = subprocess.run(command, input=stdin, text=True, capture_output=True, timeout=300)
    if ended.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))}: {ended.stdout}{ended.stderr}")
    return ended.stdout


@contextmanager
def running(*command: Any, until: str = "") -> Iterator[int]:
    """Gives the process's id, once it has printed a line with `until` in it."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            if until and not any(until in line for line in process.stdout):
                sys.exit(f"{command[0]} did not start")
            threading.Thread(target=process.stdout.read, daemon=True).start()
            yield process.pid
            if process.poll() is not None:
                sys.exit(f"{command[0]} ended by itself, with status {process.returncode}")
        finally:
            process.terminate()
            process.wait()


def unused_port() -> str:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return str(probe.getsockname()[1])


def transaction(kind: str = "sale", item: str = "") -> str:
    key = next(keys)
    data = {"item": item or f"I{key % 1000}", "quantity": 1, "price": "2.50"}
    return json.dumps({"type": kind, "key": f"{key:09}", "data": data})


class Webhook(http.server.BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response_only(204)
        self.end_headers()


class Site:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.samples: list[dict[str, float]] = []

    def ask(self, *words: Any, stdin: str = "") -> Any:
        return json.loads(run(BUILD / "bin/daybookctl", "-s", self.folder, "--json", *words,
                              stdin=stdin))

    def sample(self, pid: int) -> None:
        """Of the process and its descendants. Pages that are mapped from files do not count."""
        found = dict.fromkeys(ALLOWED, 0.0)
        family = [Path(f"/proc/{pid}")]
        statuses = {}
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                lines = (process / "status").read_text().splitlines()
                statuses[process] = dict(line.split(":", 1) for line in lines)
        for process in family:
            family += [child for child, status in statuses.items()
                       if status["PPid"].strip() == process.name]
            found["memory, MiB"] += int(statuses[process].get("RssAnon", "0").split()[0]) / 1024
            found["threads"] += int(statuses[process]["Threads"])
            with suppress(OSError):
                found["descriptors"] += len(os.listdir(process / "fd"))
        found["processes"] = len(family)
        found["WAL, MiB"] = (self.folder / "daybook.db-wal").stat().st_size / MIB
        self.samples.append(found)

    def rises(self) -> Iterator[str]:
        """Prints each quarter's median, which passes over what a backup holds for a moment."""
        size = len(self.samples) // 4
        for figure, allowed in ALLOWED.items():
            values = [sample[figure] for sample in self.samples]
            quarters = [statistics.median(values[n * size:(n + 1) * size]) for n in range(4)]
            name = f"{self.folder.name} {figure}"
            print(f"{name:22}" + "".join(f"{value:8.1f}" for value in [*quarters, max(values)]))
            if quarters[3] - quarters[1] > allowed:
                yield f"{name} rose from {quarters[1]:.1f} to {quarters[3]:.1f}"


class Trade:
    def __init__(self, shop: Site, office: Site, broker: str) -> None:
        self.shop, self.office, self.broker = shop, office, broker
        self.address = shop.ask("status")["engine"]["listen"]
        self.token = shop.ask("token", "add", "till", "--role", "admin")["token"]
        self.pages = itertools.cycle(range(1, 10))
        self.day = date(2020, 1, 1)
        self.sales = self.others = self.refused = 0

    def duties(self) -> list[tuple[int, Callable[[], Any]]]:
        """Each with the seconds from one time to the next."""
        return [(1, self.sell), (1, self.call_programs), (3, self.turn_page), (5, self.drop_files),
                (7, self.change_a_price), (11, self.send_messages), (13, self.refuse_and_discard),
                (5, lambda: self.shop.ask("job", "run", "library", "--wait")),
                (15, lambda: self.request("GET", "/metrics")),
                (60, self.end_day), (150, self.back_up)]

    def request(self, method: str, path: str, body: str = "") -> None:
        connection = http.client.HTTPConnection(self.address, timeout=120)
        connection.request(method, path, body, {"Authorization": "Bearer " + self.token})
        answer = connection.getresponse()
        text = answer.read()
        connection.close()
        if answer.status != 200:
            sys.exit(f"{method} {path}: {answer.status} {text.decode()}")

    def sell(self, requests: int = 10, each: int = 5) -> None:
        for _ in range(requests):
            self.request("POST", "/v1/transactions", "\n".join(map(transaction, ["sale"] * each)))
        self.sales += requests * each

    def call_programs(self) -> None:
        kinds = ["library", "library", "executable", "request"]
        self.request("POST", "/v1/transactions", "\n".join(map(transaction, kinds)))
        self.request("POST", "/v1/events/rang", "{}")
        self.others += len(kinds)

    def turn_page(self) -> None:
        run("xdotool", "key", f"ctrl+{next(self.pages)}")

    def drop_files(self) -> None:
        (self.shop.folder / "spool/note").write_text(str(next(keys)))
        rows = "item,quantity,price\n" + "I1,1,2.50\n" * 20
        (self.shop.folder / f"inbox/{next(keys)}.csv").write_text(rows)
        self.sales += 20

    def change_a_price(self) -> None:
        self.office.ask("record", "put", "item", "code=I1", f"price={next(keys)}")

    def send_messages(self) -> None:
        messages = "\n".join(json.dumps({"text": transaction()}) for _ in range(50))
        run(*PEER, self.broker, "/queue/sales", "send", stdin=messages)
        self.sales += 50

    def refuse_and_discard(self) -> None:
        self.request("POST", "/v1/transactions?wait=posted", transaction(item="unknown"))
        stuck = self.shop.ask("stuck", "list")
        if len(stuck) != 1:
            sys.exit(f"Not just the one sale is stuck: {stuck}")
        self.shop.ask("stuck", "discard", str(stuck[0]["id"]), "--reason", "No such item")
        self.refused += 1

    def end_day(self) -> None:
        await_true("the intake", lambda: not any(self.shop.folder.glob("inbox/*.csv")))
        for site in self.shop, self.office:
            site.ask("day", "end", str(self.day), "--wait")
        self.day += timedelta(1)

    def back_up(self) -> None:
        for site in self.shop, self.office:
            site.ask("archive")
            site.ask("backup", site.folder / "backup.db")

    def check_the_books(self) -> None:
        for site, posted in (self.shop, self.sales + self.others), (self.office, self.sales):
            await_true(f"{posted} postings at the {site.folder.name}",
                       lambda: site.ask("status")["totals"]["posted"] == posted)
            status = site.ask("status")
            if any(queue["stuck"] or queue["depth"] for queue in site.ask("drain")["queues"]):
                sys.exit(f"Work is left over: {status}")
            site.ask("verify")
        events = {event["name"]: event["delivered"]
                  for event in self.shop.ask("event", "list")["events"]}
        if not all(events[name] for name in ["price-changed", "rang", "spooled"]):
            sys.exit(f"An event was never delivered: {events}")
        print(f"{self.sales - SALES_BEFORE} sales, {self.others} calls, {self.refused} refusals, "
              f"{sum(events.values())} deliveries and {(self.day - date(2020, 1, 1)).days} days")


def await_true(what: str, condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 120
    while not condition():
        if time.monotonic() > deadline:
            sys.exit(f"Waited in vain for {what}")
        time.sleep(0.2)


def start(stack: ExitStack, folder: Path) -> tuple[Trade, dict[Site, int]]:
    shutil.copytree(HERE, folder, dirs_exist_ok=True)
    folder.chmod(0o700)
    (folder / "secret").write_text(os.urandom(32).hex())
    shop, office = Site(folder / "shop"), Site(folder / "office")
    for name in "inbox", "spool", "programs":
        (shop.folder / name).mkdir()
    for program in BUILD.glob("tests/fixtures/TRIVIAL*"):
        shutil.copy(program, shop.folder / "programs")

    ports = [unused_port() for _ in range(4)]
    broker = f"amqp://127.0.0.1:{ports[0]}"
    stack.enter_context(running(HERE.parent / "broker/rabbit.sh", folder / "broker", *ports,
                                until="completed with"))
    stack.enter_context(running(*PEER, broker, "/queue/work", "work", "0", until="ready"))
    webhook = http.server.HTTPServer(("127.0.0.1", 0), Webhook)
    threading.Thread(target=webhook.serve_forever, daemon=True).start()

    office.ask("apply")
    pids = {office: stack.enter_context(
        running(BUILD / "bin/daybookctl", "-s", office.folder, "serve", until="ready"))}
    definitions = shop.folder / "site.toml"
    definitions.write_text(Template(definitions.read_text()).substitute(
        office="http://" + office.ask("status")["engine"]["listen"], broker=broker,
        webhook=f"http://127.0.0.1:{webhook.server_port}/"))
    shop.ask("apply")
    os.environ.update(XDG_CONFIG_HOME=str(folder), XDG_RUNTIME_DIR=str(folder),
                      QT_QPA_PLATFORM="xcb")
    pids[shop] = stack.enter_context(running(BUILD / "bin/daybook", shop.folder))
    # The title gains the site's name once the site is open.
    window = run("xdotool", "search", "--sync", "--onlyvisible", "--name", ". Daybook$")
    run("xdotool", "windowfocus", "--sync", window.strip())
    return Trade(shop, office, broker), pids


def main() -> None:
    with ExitStack() as stack:
        trade, pids = start(stack, Path(stack.enter_context(tempfile.TemporaryDirectory())))
        trade.sell(SALES_BEFORE // 1000, 1000)
        began = time.monotonic()
        for second in range(SECONDS):
            time.sleep(max(0, began + second - time.monotonic()))
            for site, pid in pids.items():
                site.sample(pid)
            for period, duty in trade.duties():
                if second % period == 0:
                    duty()
        trade.check_the_books()
        print(f"{'median by quarter':22}" + "".join(f"{name:>8}" for name in [1, 2, 3, 4, "most"]))
        rises = [rise for site in pids for rise in site.rises()]
    if rises:
        sys.exit("Not flat: " + "; ".join(rises))
    print("All is flat.")


main()
