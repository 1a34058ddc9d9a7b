"""Another version of the project, to be measured in the same run."""

import shutil
import subprocess
import sys
import tarfile
from io import BytesIO
from pathlib import Path

from tests.harness.process import ROOT


def checkout(commit, folder):
    """The folder that is named, or else the revision unpacked and installed with its own locked dependencies."""
    if Path(commit, "bot").is_dir():
        return Path(commit).resolve()
    uv = shutil.which("uv") or shutil.which(ROOT / ".tools" / "bin" / "uv")  # as the Makefile finds it
    if uv is None:
        raise SystemExit("--against: installing a revision needs uv; `make test` fetches it")
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE, check=False)
    if archive.returncode:
        raise SystemExit(f"--against: {commit} is neither a checkout nor a git revision")
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    subprocess.run([uv, "sync", "--quiet", "--frozen", "--compile-bytecode"], cwd=folder, check=True)
    return folder


def run_its_own(folder, *arguments):
    """Run a checkout's own benchmark, since only that can store games in its own format."""
    own_python = folder / ".venv" / "bin" / "python"
    python = own_python if own_python.exists() else sys.executable
    subprocess.run([python, "-m", "tools.benchmarks.load", *map(str, arguments)], cwd=folder, check=True)
