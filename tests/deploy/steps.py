"""Calls one function of the installer's steps, on files that a test has made."""

import subprocess
from pathlib import Path

DEPLOY = Path(__file__).parents[2] / "deploy"


def call(step, *command):
    """A request for a reboot is printed, where the installer would mark it in /run."""
    script = f"""
        set -euo pipefail; shopt -s inherit_errexit
        . "$0/steps/report.sh"; . "$0/steps/{step}.sh"
        ask_for_reboot() {{ echo REBOOT; }}
        "$@"
    """
    return subprocess.run(["bash", "-c", script, DEPLOY, *command], capture_output=True, text=True)
