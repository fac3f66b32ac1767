#!/usr/bin/env python3
"""Works out the VAT in a sale, which its `then` script gets as @vat.

    [program.vat]
    run = ["python3", "programs/vat.py", "20"]
    then = "book_vat.sql"
    idempotent = true
"""

import json
import sys
from decimal import ROUND_HALF_UP, Decimal


def main() -> None:
    # Daybook's three arguments follow the program's own.
    rate, key, _type, _id = sys.argv[1:]
    data = json.load(sys.stdin.buffer)["data"]
    lines = data if isinstance(data, list) else [data]

    # Money comes as a string, so that it need never be a float.
    gross = sum((Decimal(line["price"]) * line["quantity"] for line in lines), Decimal(0))
    if gross < 0:
        # This prints to stderr and exits with 1: a refusal, with its message.
        sys.exit(f"sale {key} is a refund, which needs a credit note")

    vat = gross * Decimal(rate) / (100 + Decimal(rate))
    json.dump({"vat": str(vat.quantize(Decimal("0.01"), ROUND_HALF_UP))}, sys.stdout)


if __name__ == "__main__":
    main()
