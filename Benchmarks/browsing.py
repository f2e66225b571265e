"""Measures the notepad in Chromium."""
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from notebooks import NEEDLE, path_of, write_notes

sys.path.append(str(Path(__file__).resolve().parent.parent / "Tests/Browser"))
from chromium import Browser, Tab  # noqa: E402

# Gives the seconds from a search's last letter until its matches are listed.
SEARCH: str = """new Promise(resolve => {
  const [box, list, start] = [document.querySelector("aside input"), document.querySelector(".notes"), performance.now()];
  new MutationObserver(() => list.querySelector("mark") && resolve((performance.now() - start) / 1000))
    .observe(list, {childList: true});
  box.value = "%s";
  box.dispatchEvent(new Event("input"));
})"""
# Notes the seconds from each key until the frame that shows it has been drawn.
WATCH_KEYS: str = """window.lags = [];
addEventListener("keydown", ({timeStamp}) => document.querySelector(".CodeMirror").CodeMirror.on("changes", function shown(editor) {
  editor.off("changes", shown);
  requestAnimationFrame(() => setTimeout(() => lags.push((performance.now() - timeStamp) / 1000)));
}), true)"""


@contextmanager
def served(browser: Browser, document: str) -> Iterator[Tab]:
    words: list[str] = ["scrap-repl", document, "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            tab: Tab = Tab(browser, server.stdout.readline().strip())
            tab.find(".notes a")
            yield tab
            tab.close()
        finally:
            server.terminate()


def figures(count: int = 100_000) -> Iterator[tuple[str, float]]:
    write_notes(Path("many"), count)
    text: str = "".join(note.read_text() for note in write_notes(Path("parts"), 600).glob("*/*.md"))
    Path("long").mkdir()
    Path("long/Long.md").write_text("# Long\n\n" + text[:1_000_000])
    subprocess.run(f"scrap-pkg init many; scrap-pkg init long; scrap-repl many search {NEEDLE}", shell=True, check=True, capture_output=True)
    browser: Browser = Browser()
    try:
        starts: list[float] = []
        words: list[str] = [word for word in Path("many", path_of(0)).read_text().split() if len(word) > 2]
        searches: dict[str, list[float]] = {NEEDLE: [], max(words, key=words.count): []}
        for _ in range(5):
            began: float = time.monotonic()
            with served(browser, "many") as tab:
                starts.append(time.monotonic() - began)
                for word, times in searches.items():
                    time.sleep(2)
                    times.append(tab.run(SEARCH % word))
        yield f"From `serve` to the first list of {count:,} notes", median(starts)
        yield from zip(["A search there, for a word in one note of a thousand", "For a common word"], map(median, searches.values()))
        with served(browser, "long") as tab:
            tab.activate(".notes a")
            tab.find(".CodeMirror-focused")
            tab.run("document.querySelector('.CodeMirror').CodeMirror.setCursor(3000, 0);" + WATCH_KEYS)
            for letter in "the quick brown fox jumps over the lazy dog " * 3:
                tab.type(letter)
                time.sleep(0.08)
            lags: list[float] = sorted(tab.run("lags"))
        yield "From a key to the screen in a note of 1 MB", median(lags)
        yield "The slowest key in twenty", lags[len(lags) * 19 // 20]
    finally:
        browser.close()
