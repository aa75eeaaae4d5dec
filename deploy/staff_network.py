"""`staff_network.py add|remove NETWORK DATA`: edit `staff_networks`, and print a line if that changed it."""

import sys
from pathlib import Path

from pi_app.service.settings import Settings


def main(action: str, network: str, data: str) -> None:
    file = Settings(Path(data)).file
    before = file.values()["table"]["staff_networks"]
    if (network in before) == (action == "add"):
        return
    after = [*before, network] if action == "add" else [each for each in before if each != network]
    file.change({"table": {"staff_networks": after}})
    print(f"Refs and GameOps can now sign in from {', '.join(after) or 'any network'}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
