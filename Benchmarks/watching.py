"""Measures a watcher."""
import os
import subprocess
import time
from pathlib import Path
from statistics import median

from notebooks import path_of


def watch(document: str) -> tuple[float, int, int]:
    """The seconds from a save to its step, the processor's milliseconds in ten idle seconds, and the megabytes held."""
    words: list[str] = ["scrap-repl", document, "watch", "--pause", "0"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as watcher:
        def ticks() -> int:
            fields: list[str] = Path(f"/proc/{watcher.pid}/stat").read_text().rpartition(")")[2].split()
            return int(fields[11]) + int(fields[12])

        try:
            next(line for line in watcher.stderr if "Watching" in line)
            delays: list[float] = []
            for number in range(100, 115):
                began: float = time.monotonic()
                Path(document, path_of(number)).write_text("saved\n")
                next(line for line in watcher.stdout if path_of(number) in line)
                delays.append(time.monotonic() - began)
                time.sleep(0.2)
            before: int = ticks()
            time.sleep(10)
            pages: int = int(Path(f"/proc/{watcher.pid}/statm").read_text().split()[1])
            return median(delays), (ticks() - before) * 1000 // os.sysconf("SC_CLK_TCK"), pages * os.sysconf("SC_PAGESIZE") >> 20
        finally:
            watcher.terminate()
