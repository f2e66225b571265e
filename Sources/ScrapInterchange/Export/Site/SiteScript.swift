/// The search box of an exported site's index, which is the only script that the site's policy lets run.
///
/// It reads each note's text from an attribute of its row, since a page opened from a folder cannot fetch files.
enum SiteScript {
  static let text: String = #"""
    "use strict";
    const fold = text => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
    const box = document.getElementById("search");
    const count = document.getElementById("count");
    const total = count.textContent;
    const tags = [...document.querySelectorAll("#tags a")];
    const folders = [...document.querySelectorAll("#folders a")];
    const isWithin = (path, parent) => path === parent || path.startsWith(parent + "/");
    const notes = [...document.querySelectorAll("#notes > li")].map(row => {
      const line = row.querySelector(".preview");
      return { row, line, preview: line.textContent, tags: fold(row.dataset.tags).split("\n") };
    });

    function parse(query) {
      return [...fold(query).matchAll(/(-?)(tag:|in:)?(?:"([^"]*)"?|(\S+))/g)]
        .map(([, minus, key, phrase, word]) => ({ isNegated: !!minus, key, text: phrase ?? word }))
        .filter(term => term.text);
    }

    function matches(note, term) {
      if (term.key === "tag:") return note.tags.some(tag => isWithin(tag, term.text));
      if (term.key === "in:") return isWithin(fold(note.row.dataset.folder), term.text);
      note.folded ??= fold(note.row.dataset.text);
      note.labels ??= fold(note.row.querySelector("a").textContent + "\n" + note.row.dataset.tags);
      return note.folded.includes(term.text) || note.labels.includes(term.text);
    }

    // Folding changes lengths, so a place in the folded text is found again by bisection.
    function unfolded(text, place) {
      let [low, high] = [0, text.length];
      while (low < high) {
        const middle = (low + high + 1) >> 1;
        if (fold(text.slice(0, middle)).length <= place) low = middle; else high = middle - 1;
      }
      return low;
    }

    function showSnippet(note, word) {
      const place = word ? note.folded.indexOf(word) : -1;
      if (place < 0) {
        if (note.line.firstElementChild) note.line.textContent = note.preview;
        return;
      }
      const text = note.row.dataset.text;
      const [start, end] = [unfolded(text, place), unfolded(text, place + word.length)];
      const mark = document.createElement("mark");
      mark.textContent = text.slice(start, end);
      const before = start > 24 ? "…" + text.slice(start - 24, start).replace(/^\S*\s/, "") : text.slice(0, start);
      note.line.replaceChildren(before, mark, text.slice(end, end + 120));
    }

    function search() {
      const terms = parse(box.value);
      const word = terms.find(term => !term.key && !term.isNegated)?.text;
      const chosen = key => terms.filter(term => term.key === key && !term.isNegated).map(term => term.text);
      let found = 0;
      for (const note of notes) {
        note.row.hidden = !terms.every(term => matches(note, term) !== term.isNegated);
        if (!note.row.hidden) showSnippet(note, ++found <= 200 && word);
      }
      count.textContent = terms.length ? `${found} of ${total}` : total;
      for (const tag of tags) {
        const name = fold(tag.textContent.slice(1));
        tag.toggleAttribute("aria-current", chosen("tag:").includes(name));
      }
      // The way to the chosen folder, and the folders within it.
      const place = chosen("in:")[0] ?? "";
      for (const folder of folders) {
        const path = fold(folder.dataset.path);
        folder.toggleAttribute("aria-current", isWithin(place, path));
        folder.hidden = !isWithin(place, path) && path.replace(/\/?[^/]*$/, "") !== place;
        folder.classList.toggle("chosen", path === place);
      }
    }

    function followAddress() {
      box.value = new URLSearchParams(location.hash.slice(1)).get("q") ?? "";
      search();
    }

    box.addEventListener("input", () => {
      search();
      history.replaceState(null, "", "#q=" + encodeURIComponent(box.value));
    });
    for (const link of [...tags, ...folders]) {
      link.addEventListener("click", event => {
        if (!link.matches(".tag[aria-current], .chosen")) return;
        event.preventDefault();
        location.hash = "q=";
      });
    }
    addEventListener("hashchange", followAddress);
    document.getElementById("finder").hidden = false;
    followAddress();
    """#
}
