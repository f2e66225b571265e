"""Times whole processes, and prints rows of tables."""
import subprocess
import time
from pathlib import Path
from statistics import median

GIT: str = "git -C peer -c user.name=bench -c user.email=bench@example.com -c gc.auto=0"


def seconds(command: str) -> float:
    began: float = time.monotonic()
    subprocess.run(["sh", "-ec", command], check=True, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    return time.monotonic() - began


def two_digits(number: float) -> str:
    rounded: float = float(f"{number:.2g}")
    return f"{rounded:,.0f}" if rounded >= 10 else f"{rounded:#.2g}"


def shown(duration: float) -> str:
    return f"{two_digits(duration)} s" if duration >= 0.995 else f"{two_digits(duration * 1000)} ms"


def medians(commands: dict[str, str], rounds: int, reset: str = ":") -> dict[str, float]:
    """The commands take turns, so that a busy moment slows them all. The first round only warms the caches."""
    samples: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(1 + rounds):
        for name, command in commands.items():
            seconds(reset)
            samples[name].append(seconds(command))
    return {name: median(values[1:]) for name, values in samples.items()}


def row(work: str, ours: float, peer: str, theirs: float) -> None:
    print(f"| {work} | {shown(ours)} | {peer} | {shown(theirs)} | {two_digits(theirs / ours)} |", flush=True)


def compare(work: str, ours: str, peers: dict[str, str], rounds: int = 5, reset: str = ":") -> None:
    times: dict[str, float] = medians({**peers, "scrap": ours}, rounds, reset)
    best: str = min(peers, key=times.__getitem__)
    row(work, times["scrap"], best, times[best])


def measure(work: str, command: str, rounds: int = 1) -> None:
    """The median time of some runs, and the peak memory of the last."""
    duration: float = median(seconds(f"/usr/bin/time -o peak -f %M {command}") for _ in range(rounds))
    print(f"| {work} | {shown(duration)} | {two_digits(int(Path('peak').read_text()) / 1024)} MB |", flush=True)
