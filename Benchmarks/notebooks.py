"""Generates notebooks to measure against. The same arguments always give the same files."""
import random
from pathlib import Path

# One note in a thousand holds this word, and no other word holds it.
NEEDLE: str = "zyxomma"


def vocabulary(rng: random.Random) -> list[str]:
    """Made-up words, each repeated about as often as a word of its rank occurs in prose."""
    words: list[str] = []
    for rank in range(1, 12_001):
        length: int = 1 + (rank > 20) + (rank > 400) + (rank > 4000)
        word: str = "".join(rng.choice("bcdfghlmnprstw") + rng.choice("aaeeeiou") for _ in range(length))
        words += [word + rng.choice(["", "", "n", "s", "t"])] * (12_000 // rank)
    return words


def path_of(number: int) -> str:
    return f"Shelf {number // 400}/Page {number}.md"


def write_notes(folder: Path, count: int) -> Path:
    """Notes of about 2 kB, 400 to a folder. Some have tags, and some a checklist."""
    rng: random.Random = random.Random(count)
    words: list[str] = vocabulary(rng)
    for number in range(count):
        lines: list[str] = [f"---\ntags: [shelf{number % 25}]\n---"] if number % 2 else []
        lines.append(f"# Page {number}")
        lines += ["\n" + " ".join(rng.choices(words, k=70)) + "." for _ in range(1 + int(rng.expovariate(0.2)))]
        if number % 5 == 0:
            lines += ["", *(f"- [ ] {' '.join(rng.choices(words, k=3))}" for _ in range(6))]
        if number % 1000 == 1:
            lines.append(f"\nOne {NEEDLE} here.")
        file: Path = folder / path_of(number)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("\n".join(lines) + "\n")
    return folder


def write_attachments(folder: Path, megabytes: int) -> Path:
    """Files of 2 MB: nine in ten will not shrink, as photos and scans do not, and the tenth is a table."""
    rng: random.Random = random.Random(megabytes)
    words: list[str] = vocabulary(rng)
    (folder / "attachments").mkdir()
    for number in range(megabytes // 2):
        if number % 10:
            (folder / f"attachments/{number}.{'jpg' if number % 10 < 8 else 'pdf'}").write_bytes(rng.randbytes(2_000_000))
        else:
            rows: str = "".join(f"{row},{rng.randrange(10**5)},{' '.join(rng.choices(words, k=5))}\n" for row in range(70_000))
            (folder / f"attachments/{number}.csv").write_text(rows[:2_000_000])
    return folder
