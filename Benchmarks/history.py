"""Asks questions of a long history, beside git and jj."""
import random
import subprocess
from collections import defaultdict
from pathlib import Path

from notebooks import NEEDLE, vocabulary
from timing import GIT, measure, medians, seconds, shown, two_digits

JJ: str = "jj -R jj --no-pager --quiet"


def lines(count: int) -> list[tuple[str, str]]:
    """Lines to append, each with its note: one in ten to Diary.md, and the rest to one of a hundredth as many notes."""
    rng: random.Random = random.Random(count)
    words: list[str] = vocabulary(rng)
    return [
        (f"Page{rng.randrange(count // 100)}.md" if step % 10 else "Diary.md",
         " ".join(rng.choices(words, k=8) + [NEEDLE] * (step == count // 4)))
        for step in range(count)]


def write_document(name: str, edits: list[tuple[str, str]]) -> None:
    Path(name).mkdir()
    for note in {note for note, _ in edits}:
        Path(name, note).touch()
    Path("script").write_text("".join(f"append -n {note} {line}\n" for note, line in edits))
    seconds(f"scrap-pkg init --empty {name}; scrap-repl {name} <script")


def write_repositories(edits: list[tuple[str, str]]) -> None:
    texts: dict[str, str] = defaultdict(str)
    seconds(f"mkdir peer; {GIT} init -qb main")
    with subprocess.Popen(f"{GIT} fast-import --quiet", shell=True, stdin=subprocess.PIPE, text=True) as importer:
        for step, (note, line) in enumerate(edits):
            texts[note] += line + "\n"
            importer.stdin.write(
                f"commit refs/heads/main\ncommitter bench <bench@example.com> {1_700_000_000 + step} +0000\ndata 6\nAppend\n"
                f"M 644 inline {note}\ndata {len(texts[note])}\n{texts[note]}\n")
    seconds(f"{GIT} reset -q --hard; {GIT} gc -q; cp -R peer jj; jj git init --colocate --quiet jj")


def questions() -> None:
    edits: list[tuple[str, str]] = lines(20_000)
    write_document("long", edits)
    write_repositories(edits)
    middle, recent = subprocess.getoutput(f"{GIT} rev-parse HEAD~10000 HEAD~1000").split()
    for work, ours, git, jj in (
        ("The latest 20", "history --last 20", "log -20", "log -r ::main -n 20"),
        ("One note's steps", "history Page7.md", "log -- Page7.md", "log -r ::main jj/Page7.md"),
        ("A note 10,000 steps ago", "cat Diary.md --at 10000", "show HEAD~10000:Diary.md", f"file show -r {middle} jj/Diary.md"),
        ("Blame of 2,000 versions", "blame Diary.md", "blame Diary.md", "file annotate jj/Diary.md"),
        ("A lost sentence", f"history --find {NEEDLE}", f"log -S{NEEDLE}", f"log -r 'diff_lines(substring:{NEEDLE})'"),
        ("The change over 1,000 steps", "diff --since 19000", "diff HEAD~1000", f"diff --git --from {recent}"),
    ):
        times: dict[str, float] = medians({"scrap": f"scrap-repl long {ours}", "git": f"{GIT} {git}"}, 5)
        # Some of these take jj many seconds, and then one run tells enough.
        slow: float = seconds(f"{JJ} {jj}")
        row(work, times, shown(slow if slow > 1 else medians({"jj": f"{JJ} {jj}"}, 5)["jj"]))
    times = medians({"scrap": "scrap-repl long undo --dry-run 2>&1", "git": f"{GIT} log"}, 3, 'rm -rf "$XDG_CACHE_HOME"')
    row("The first undo on a new machine, against `git log`", times, "")


def row(work: str, times: dict[str, float], jj: str) -> None:
    ours, git = times["scrap"], times["git"]
    print(f"| {work} | {shown(ours)} | {shown(git)} | {jj} | {two_digits(git / ours)} |", flush=True)


def lifetime() -> None:
    for count in (20_000, 200_000):
        write_document(f"d{count}", [(f"Page{step // 2000}.md" if note == "Diary.md" else note, line)
                                     for step, (note, line) in enumerate(lines(count))])
        measure(f"The latest 20 of {count:,} steps", f"scrap-repl d{count} history --last 20", 9)
        measure(f"A note {count // 2:,} steps ago", f"scrap-repl d{count} cat Page0.md --at {count // 2}", 9)
