import TestSupport
import Testing

@testable import ScrapInterchange

/// Opens exported sites from a folder in Chromium.
@Suite(.needsChromium, .serialized) struct SiteInBrowserTests {
  /// Runs `script` on a page beside the site, where `await open(path, width)` loads a page of the site in a frame and
  /// gives its document. Returns the lines that the script passes to `say`.
  private func drive(_ files: [TreePath: String], zoom: Double = 1, _ script: String) throws -> [String] {
    let site = try Exported(files, as: .html)
    let driver = """
      <meta charset="utf-8"><pre id="said"></pre><script>
      const say = line => said.append(line + "\\n");
      const open = (path, width = 900) => new Promise(done => {
        const frame = Object.assign(document.createElement("iframe"), { src: "Out/" + path, width, height: 600 });
        frame.onload = () => done(frame.contentDocument);
        document.body.append(frame);
      });
      (async () => { \(script) })().catch(say);
      </script>
      """
    let url = "file://" + (try site.scratch.write(driver, to: "driver.html")).urlEncoded
    let browser = Browser.offline("--allow-file-access-from-files", "--force-device-scale-factor=\(zoom)")
    let output = try browser.withProfile {
      try browser.open(url, profile: $0, ["--dump-dom", "--virtual-time-budget=10000"]).output
    }
    let page = MarkupNode(try Markup.html(String(utf8: output), file: url), limits: Limits())
    return withExtendedLifetime(site) { page.descendants("pre").first?.text.fields(separatedBy: "\n") ?? [] }
  }

  @Test func theSearchBoxFindsWordsAndTags() throws {
    let files: [TreePath: String] = [
      "A.md": "# Food\n" + String(repeating: "words ", count: 100) + "the Café #trip/north",
      "B.md": "---\ntags: [two words]\n---\n# Trains\n東京の天気 cafe", "C.md": "# Other\n",
    ]
    let said = try drive(
      files,
      """
      const shown = page => [...page.querySelectorAll("#notes > li:not([hidden]) a")].map(a => a.text).sort().join();
      const page = await open("index.html"), box = page.getElementById("search");
      for (const query of ["", "CAFE", "天気", "cafe -tag:trip", "other", "(", '"the cafe"']) {
        box.value = query;
        box.dispatchEvent(new Event("input"));
        say(shown(page) || "none");
      }
      say(page.querySelector("li:not([hidden]) mark").textContent);
      const tag = (await open("notes/B.html")).querySelector(".tag");
      say(shown(await open("notes/" + tag.getAttribute("href"))));
      """)
    #expect(
      said == ["Food,Other,Trains", "Food,Trains", "Trains", "Trains", "Other", "none", "Food", "the Café", "Trains"])
  }

  @Test func theIndexLeadsThroughFolders() throws {
    let said = try drive(
      ["A.md": "", "Far North/B.md": "", "Far North/Deep/C.md": "", "Far/D.md": ""],
      """
      const shown = (page, what) => [...page.querySelectorAll(what)].map(a => a.text).sort().join();
      for (const query of ["", 'in:"far north"']) {
        const page = await open("index.html#q=" + query);
        say(shown(page, ".folder:not([hidden])") + " / " + shown(page, "#notes > li:not([hidden]) a"));
      }
      """)
    #expect(said == ["Far 1,Far North 2 / A,B,C,D", "Deep 1,Far North 2 / B,C"])
  }

  @Test(.enabled(if: KaTeX() != nil)) func formulasAreTypeset() throws {
    let said = try drive(
      ["A.md": #"$a^2$ $\nope$ $\href{javascript:a()}{b}$ $$\frac12$$"#],
      """
      const page = await open("notes/A.html");
      say([...page.querySelectorAll(".formula")].map(one => one.querySelector("math") ? "math" : one.textContent).join());
      say(page.querySelectorAll("article a").length + " " + (await page.fonts.load("1em KaTeX_Main")).length);
      """)
    #expect(said == [#"math,\nope,math,math"#, "0 1"])
  }

  @Test func nothingFromANoteRuns() throws {
    let attack = "<img src=x onerror=top.say(1)><script>top.say(2)</script>"
    let files: [TreePath: String] = [
      "A.md": """
      ---
      title: '</title>\(attack)'
      tags: ['">\(attack)']
      url: javascript:top.say(3)
      ---
      \(attack) [a](javascript:top.say(4)) [b](https://example.com '"onfocus="top.say(5)" autofocus="') ![](b.svg)

      </script>\(attack)
      """, "a.html": attack, "b.svg": "<svg xmlns='http://www.w3.org/2000/svg' width='7' onload='top.say(6)'/>",
    ]
    let said = try drive(
      files,
      """
      for (const path of ["index.html#q=script", "notes/A.html", "files/a.html.txt", "files/b.svg.txt"]) {
        const page = await open(path);
        say(page.querySelectorAll("script, [onerror], [onfocus], [href^=javascript]").length + " scripts");
      }
      for (const path of ["index.html", "notes/A.html"]) {
        const page = await open(path);
        page.body.append(Object.assign(page.createElement("script"), { text: "top.say('the policy let this run')" }));
      }
      say((await open("notes/A.html")).querySelector("img").naturalWidth + " pixels");
      """)
    #expect(said == ["1 scripts", "0 scripts", "0 scripts", "0 scripts", "7 pixels"])
  }

  @Test func everyLineOfTextStandsOnARuleAtAnOddZoom() throws {
    let prose = String(repeating: "Words with `code`, **weight**, 天気 and 🎒 in them. ", count: 12)
    let note = """
      # A title that is long enough to wrap on a phone
      \(prose) ![](odd.svg) \(prose)
      ## Heading `code`
      - [x] \(prose)
        1. nested ![](odd.svg) on

      > \(prose)

      | a | \(String(repeating: "wide", count: 60)) |
      |---|---|

      \(prose)
      """
    let svg = "<svg xmlns='http://www.w3.org/2000/svg' width='1000' height='137'/>"
    let said = try drive(
      ["A.md": note, "odd.svg": svg], zoom: 1.1,
      """
      for (const width of [320, 777, 1400]) {
        const page = await open("notes/A.html", width), paper = page.querySelector("main").getBoundingClientRect();
        let [lines, astray] = [0, 0];
        for (const block of page.querySelectorAll("p, h1, h2")) {
          const rules = page.defaultView.getComputedStyle(block, "::before"), box = block.getBoundingClientRect();
          const step = parseFloat(rules.backgroundSize.split(" ")[1]), count = Math.round(box.height / step);
          if (!(Math.abs(box.height - count * step) < 0.5 && parseFloat(rules.width) > 2 * paper.width)) astray++;
          const range = page.createRange();
          range.selectNodeContents(block);
          for (const line of range.getClientRects()) {
            const place = ((line.top + line.bottom) / 2 - box.top) % (box.height / count) / step;
            if (place > 0.4 && place < 0.7) lines++; else astray++;
          }
        }
        const root = page.documentElement;
        say(`${lines > 50} ${astray} ${root.scrollWidth - root.clientWidth}`);
      }
      """)
    #expect(said == Array(repeating: "true 0 0", count: 3), "many lines, none astray, no sideways scrolling")
  }
}
