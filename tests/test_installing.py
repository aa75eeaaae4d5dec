"""Installed outside the checkout, the demo runs with everything that it needs."""

import http.cookiejar
import re
import shutil
import subprocess
import sys
import sysconfig
import urllib.request
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]


def run(*command, cwd=None):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A git repository of the checkout's files as they are now."""
    copy = tmp_path_factory.mktemp("source")
    for name in ("pi_app", "firmware"):
        shutil.copytree(CHECKOUT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__", "build"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(CHECKOUT / name, copy)
    for step in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=Test", "-c", "user.email=t@example.org", "commit", "-m", "."],
    ):
        run("git", *step, cwd=copy)
    return copy


def wheel(source, scratch):
    run(sys.executable, "-m", "build", "--wheel", "--outdir", scratch, source)
    return str(next(scratch.glob("*.whl")))


def git_url(source, scratch):
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_the_demo_runs_from(package, source, tmp_path):
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    run(sys.executable, "-m", "pip", "--python", venv, "install", "--no-deps", package(source, tmp_path))
    # Dependencies are borrowed from this environment, to save minutes. A path like this loads no editable install.
    [site] = venv.glob("lib/python*/site-packages")
    (site / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    assert str(site) in run(venv / "bin/python", "-c", "import pi_app; print(pi_app.__file__)", cwd=tmp_path)

    def files(root):
        return {path.relative_to(root) for path in root.rglob("*") if path.is_file() and path.suffix != ".pyc"}

    assert files(site / "pi_app") >= files(source / "pi_app")

    demo = [venv / "bin/wondertable", "demo", "--port", "0"]
    with subprocess.Popen(demo, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:\S+", process.stdout.readline())[0]
            cookies = urllib.request.HTTPCookieProcessor(http.cookiejar.CookieJar())
            with urllib.request.build_opener(urllib.request.ProxyHandler({}), cookies).open(address) as page:
                assert "The pretend tent" in page.read().decode()
        finally:
            process.terminate()
    assert process.returncode == 0
