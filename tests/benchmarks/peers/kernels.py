"""A kernel's start to its first SQL result, a warm query and its memory, beside Python's.

    python kernels.py NODE ASKBOOK.js

Prints each run's figures as JSON, for `npm run bench`.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from jupyter_client import KernelManager
from jupyter_client.kernelspec import KernelSpecManager

PYTHON = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
KERNELS = {
    "Askbook": ([*sys.argv[1:3], "kernel", "{connection_file}"], "", "%sql SELECT 1"),
    "ipykernel + DuckDB": (PYTHON, "import duckdb\n", "duckdb.sql('SELECT 1').fetchall()"),
    "JupySQL": (
        PYTHON,
        "import duckdb\n%load_ext sql\nconn = duckdb.connect()\n%sql conn\n",
        "%sql SELECT 1",
    ),
}


def timed(work):
    started = time.perf_counter()
    work()
    return (time.perf_counter() - started) * 1000


def measure(argv, set_up, query):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "timed").mkdir()
        spec = {"argv": argv, "display_name": "timed", "language": "any"}
        Path(folder, "timed", "kernel.json").write_text(json.dumps(spec))
        specs = KernelSpecManager(kernel_dirs=[folder])
        manager = KernelManager(kernel_name="timed", kernel_spec_manager=specs)
        started = time.perf_counter()
        manager.start_kernel(cwd=folder)
        client = manager.client()
        client.start_channels()
        client.wait_for_ready(60)

        def run(code):
            reply = client.execute_interactive(code, output_hook=lambda _: None, timeout=60)
            assert reply["content"]["status"] == "ok", reply["content"]

        run(set_up + query)
        first = (time.perf_counter() - started) * 1000
        warm = statistics.median(timed(lambda: run(query)) for _ in range(21))
        kilobytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(manager.provisioner.pid)])
        client.stop_channels()
        manager.shutdown_kernel(now=True)
        return {"start": first, "warm sql": warm, "memory": int(kilobytes) / 1024}


print(json.dumps([{name: measure(*kernel) for name, kernel in KERNELS.items()} for _ in range(7)]))
