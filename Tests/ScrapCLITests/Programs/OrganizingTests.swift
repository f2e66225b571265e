@Suite struct OrganizingTests {
  /// What a shell script prints, in a folder where D is a vault with these files.
  private func output(_ files: KeyValuePairs<String, String>, _ script: String) throws -> String {
    let writing = files.map { "mkdir -p \"$(dirname 'D/\($0)')\"; cat >'D/\($0)' <<'END'\n\($1)\nEND\n" }.joined()
    return try Machine().output(
      writing + "scrap-pkg init D >/dev/null; d() { scrap-repl D \"$@\"; }; exec 2>&1\n" + script)
  }

  @Test(arguments: [
    "d new Kiln", "printf 'new Other\\nnew kiln\\n' | d", "echo new >Kiln.md; scrap-pkg import D Kiln.md",
    "d new Furnace", "echo new >p.png; d attach p.png",
  ])
  func aNewFileTakesOverNoLink(command: String) throws {
    let said = try output(
      [
        "I.md": "[[Kiln]] [[Furnace]] ![[p.png]]", "Studio/Kiln.md": "---\naliases: [Furnace]\n---",
        "Studio/old/pictures/p.png": "x",
      ],
      "\(command); d links I --json | grep -o '\"target\":\"[^\"]*' | cut -c11-; d undo >/dev/null; cat D/I.md")
    #expect(said.contains("links in I.md were respelled"))
    #expect(
      said.hasSuffix("Studio/Kiln.md\nStudio/Kiln.md\nStudio/old/pictures/p.png\n[[Kiln]] [[Furnace]] ![[p.png]]\n"))
  }

  @Test func aLinkToANoteOfTheSameScriptIsKeptToo() throws {
    let said = try output(["A.md": ""], "printf 'new --in S Kiln\\nappend -n A [[Kiln]]\\nnew Kiln\\n' | d; cat D/A.md")
    #expect(said.hasSuffix("[[S/Kiln]]\n"))
  }

  @Test func deletingAndMovingSayWhatTheyLeaveBehind() throws {
    let said = try output(
      ["A.md": "---\ncover: p.png\n---\n[[B]]", "B.md": "", "p.png": "", "W.canvas": #"{"nodes":[{"file":"B.md"}]}"#],
      "d delete B; d mv p.png q.png")
    #expect(said.contains("it is still linked from A.md, W.canvas"))
    #expect(said.contains("the front matter of A.md names p.png"))
  }

  @Test func movingAFolderNamesTheSettingsThatStillHaveIt() throws {
    let said = try output(
      [
        ".obsidian/daily-notes.json": #"{"folder":"Daily","format":"gggg-ww"}"#, "Daily/A.md": "",
        "T.base": #"inFolder("Daily")"#, "U.base": #""Dailyish""#,
      ],
      "d mv Daily Journal; d today")
    #expect(
      said.contains("daily-notes.json names Daily") && said.contains("T.base names Daily") && !said.contains("U.base"))
    #expect(said.contains("cannot write dates as gggg-ww"))
  }

  @Test func revertNamesTheLinksThatItBreaks() throws {
    let said = try output(
      ["Old.md": "", "A.md": "[[Old]] [[Never]]", "B.md": ""],
      "{ d rename -n Old New; d append -n B '[[New]]'; } >/dev/null; d revert 1")
    #expect(said.contains("these links now lead nowhere or elsewhere: New in B.md\n"))
  }

  @Test func aDeletedNoteIsRevertedThoughAnotherHasItsName() throws {
    let said = try output(["B.md": "old"], "d delete B; d new B; d revert 1 -n B || true")
    #expect(!said.contains("no step matches") && said.contains("error") && said.contains("B.md"))
  }

  @Test func forgettingATextSaysWhatElseGoesAndWhatStays() throws {
    let said = try output(
      ["Novel.md": "pin4711\nchapter", ".trash/B.md": "pin4711", "A.md": "one"],
      "d delete Novel; d append -n A pin4711 --by me; d write -n A two --by bot; d forget --text pin4711 --dry-run")
    for part in ["no version of it remains", ".trash/B.md still holds", "several authors did to A.md"] {
      #expect(said.contains(part))
    }
  }

  @Test func whatIsMarkedPrivateOrOnlyInACommentStaysOffTheSite() throws {
    let said = try output(
      [
        "A.md":
          "Open.[^a] %% Lies.[^1] %%\n\n[^1]: Jane[^2] ![[jane.png]]\n\n    Jane again\n\n[^2]: Jane too\n\n[^a]: Shown",
        "jane.png": "",
        "B.md": "---\nprivate: true\nurl: https://example.com/\n---\nJane ![](b.png)", "b.png": "",
      ],
      "scrap-pkg export D site --to html; scrap-pkg export D b.html --to bookmarks; echo END; grep -rli jane site; find site -name '*.png'; grep -c Shown site/notes/A.html; grep -c 'PRIVATE=\"1\"' b.html"
    )
    #expect(said.contains("B.md: it is marked as private") && said.hasSuffix("END\n1\n1\n"))
  }

  @Test func anAttachmentIsCoveredRightAfterUnpacking() throws {
    let said = try output(
      ["p.png": "picture"],
      "printf '\\0' >>D/p.png; { scrap-pkg pack D z.zip --no-history; scrap-pkg unpack z.zip E; rm E/p.png; scrap-repl E list; scrap-repl E revert 1; } >/dev/null 2>&1; cmp D/p.png E/p.png && echo same"
    )
    #expect(said == "same\n")
  }

  @Test func aDiffInJSONHasTheTextAsItIs() throws {
    let said = try output(["A.md": "- [ ] a\r\n\t- [ ] b\r"], "d check -n A b --json --dry-run")
    #expect(said.contains(#"@@\n - [ ] a\r\n-\t- [ ] b\r\n+\t- [x] b\r\n""#))
  }

  @Test func todayIsOneNoteInTheVaultsFolder() throws {
    let said = try output(
      [".obsidian/daily-notes.json": #"{"folder": "journal/"}"#, "Journal/Old.md": ""],
      "d today one >/dev/null; printf 'today\\nappend two\\n' | d >/dev/null; cat D/Journal/2*.md; ls D")
    #expect(said == "one\ntwo\nJournal\nmanifest.json\n")
  }

  @Test func aDailyNoteKeepsTheBytesOfATemplateInAnotherCodePage() throws {
    let said = try output(
      [".obsidian/daily-notes.json": #"{"format": "[day]", "template": "T"}"#],
      #"printf '{{title}} \317\360\350\n' >D/T.md; d today >/dev/null; od -An -tx1 D/day.md"#)
    #expect(said == " 64 61 79 20 cf f0 e8 0a\n")
  }

  @Test func todayTakesTheVaultsDateFormatAndTemplate() throws {
    let said = try output(
      [
        ".obsidian/daily-notes.json": #"{"folder": "Log", "format": "YYYY/[day] DD.MM", "template": "Forms/Day"}"#,
        "Forms/Day.md":
          "---\nid: 74171437-1827-49a8-b288-ffb71406f69a\ntags: [log]\n---\n# {{title}}\n{{date:YYYY}} {{other}}\n",
      ],
      """
      d today one >/dev/null; d today two >/dev/null; cd D/Log; note=$(ls */*)
      { echo "$note"; cat "$note"; } | tr 0-9 9
      """)
    #expect(said == "9999/day 99.99.md\n---\ntags: [log]\n---\n# day 99.99\n9999 {{other}}\n\none\ntwo\n")
  }

  @Test(arguments: [
    (#"{"template": "Gone"}"#, "warning: the template Gone"),
    (#"{"format": "[../]YYYY"}"#, "no note can have that path"),
  ])
  func todayNamesASettingThatItCannotFollow(settings: String, words: String) throws {
    #expect(try output([".obsidian/daily-notes.json": settings], "d today || true").contains(words))
  }

  @Test func dueItemsComeSoonestFirstAcrossNotes() throws {
    let said = try output(
      [
        "A.md": "- [ ] c due:2031-03-09\n- [ ] a 📅 2001-01-01\n- [-] no due:2031-03-01",
        "B.md": "- [/] b due:2031-03-02\n- [ ] no due:2031-03-10",
      ],
      "for day in 2031-03-09 7d; do d todo --due $day --json | grep -o '\"title\":\".' | cut -c10- | tr -d '\\n'; echo; done"
    )
    #expect(said == "abc\na\n")
  }

  @Test func aDateWithoutAZoneIsLocalWhereverItWasIndexed() throws {
    let said = try output(
      ["A.md": "---\ncreated: 2026-02-10\n---"],
      "for zone in WEST+8 EAST-9; do TZ=$zone scrap-repl D list --json | grep -o '\"created\":\"[^\"]*' | cut -c12-; done"
    )
    #expect(said == "2026-02-10T08:00:00Z\n2026-02-09T15:00:00Z\n")
  }

  @Test(arguments: [
    ("has:rating", "A B"), ("has:Rating=7", "A"), ("-has:rating", "C"), ("has:with=bob", "A"),
    ("'has:with=Al Pacino'", "A"), (#"'has:with="al pacino" has:rating'"#, "A"), (#"'has:"first seen=x"'"#, "B"),
  ])
  func notesAreFoundByTheirProperties(term: String, found: String) throws {
    let said = try output(
      [
        "A.md": "---\nrating: 7\nwith: [\"[[Al Pacino]]\", Bob]\n---", "B.md": "---\nrating: 70\nfirst seen: x\n---",
        "C.md": "---\nrating:\n---\nrating: 7",
      ], "d list --sort title --json -- \(term) | grep -o '\"title\":\".' | cut -c10- | xargs")
    #expect(said == found + "\n")
  }

  @Test func aNoteIsNamedByAliasOrRealPathFromAnywhereInTheDocument() throws {
    let said = try output(
      ["Films/Heat.md": "---\naliases: [The heist]\n---", "Heat.md": ""],
      """
      path() { scrap-repl "$1" cat --json "$2" | grep -o '"path":"[^"]*' | cut -c9-; }
      path D 'the heist'; path D ./Films/Heat.md; path D "$PWD/D/Films/Heat.md"; path D/Films D/Films/Heat.md
      cd D/Films; path . ./Heat.md; path Heat.md ../Heat.md
      """)
    #expect(said == String(repeating: "Films/Heat.md\n", count: 5) + "Heat.md\n")
  }

  @Test(arguments: ["Pakcing", "packng list", "list", "Paking.md"]) func aNearMissSuggestsTheNote(name: String) throws {
    let said = try output(["Packing.md": "# Packing list", "Ferry.md": ""], "d cat '\(name)' || true")
    #expect(said.contains(#"did you mean "Packing.md"?"#))
  }
}
