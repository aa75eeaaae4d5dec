"""Auto mode: the desk judges prepaid proposals as they appear."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pi_app.service.service import Service


def attach(service: Service) -> None:
    changes = service.table.changes

    def judge(stopping: threading.Event) -> None:
        while not stopping.is_set():
            seen = changes.count
            service.site.desk.judge_prepaid()
            changes.wait(seen, timeout=1)

    service.run_in_background("desk", judge)
