import ScrapInterchange
import Testing

struct TextBundleExportTests {
  @Test func oneNoteIsOneBundleWithItsLinksPointedAtAssets() throws {
    let text =
      "# Trip\r\n![](<../pics/map (old).png>) ![[b/map (old).png|40]] [t](../t.pdf#page=2) `![](../t.pdf)` [[Trip]]"
    let files: [TreePath: String] = [
      "Days/Trip.md": text, "pics/map (old).png": "1", "b/map (old).png": "2", "t.pdf": "3", "unused.png": "4",
    ]
    let exported = try Exported(files, as: .textBundle, name: "Out.textbundle")
    let bundle = try exported.texts()
    #expect(
      bundle.keys.sorted() == [
        "assets/map (old) 2.png", "assets/map (old).png", "assets/t.pdf", "info.json", "text.md",
      ])
    #expect(
      bundle["text.md"]
        == "# Trip\r\n![](<assets/map%20%28old%29.png>) ![b/map (old).png](assets/map%20%28old%29%202.png) "
        + "[t](assets/t.pdf#page=2) `![](../t.pdf)` [[Trip]]")
    #expect(exported.omissions == ["unused.png: no exported note links to it"])
  }

  @Test(arguments: [ExportFormat.textBundle, .textPack]) func severalNotesKeepTheirFoldersAndTitles(
    format: ExportFormat
  ) throws {
    let bundles = try Exported(["A.md": "a", "A.txt": "First\nline", "B/C.md": "c"], as: format).texts()
    #expect(
      bundles.filter { $0.key.name == "text.md" } == [
        "A.textbundle/text.md": "a", "A 2.textbundle/text.md": "---\ntitle: First\n---\nFirst\nline",
        "B/C.textbundle/text.md": "c",
      ])
  }

  @Test func aTitleFromTheFileNameSurvivesAnotherName() throws {
    let bundle = try Exported(["Soup.md": "---\ntags: [a]\n---\nleeks"], as: .textBundle).texts()
    #expect(bundle["text.md"] == "---\ntags: [a]\ntitle: Soup\n---\nleeks")
  }

  @Test func otherAppsKeysGoBackIntoTheInformation() throws {
    let text = "---\nid: a\ntextbundle: '{\"com.example\": {\"n\": 9007199254740993},\n  \"version\": 1}'\n---\n# A\n"
    let pack = try Exported(["A.md": text], as: .textPack).texts()
    #expect(pack["A.textbundle/text.md"] == "---\nid: a\n---\n# A\n")
    #expect(
      pack["A.textbundle/info.json"]?.filter { !$0.isWhitespace }.replacing(/"org.scrap":\{.*?\},/, with: "")
        == #"{"com.example":{"n":9007199254740993},"transient":false,"type":"net.daringfireball.markdown","version":2}"#
    )
  }

  @Test func everyKindOfLinkKeepsItsFragment() throws {
    let text = "# A\n[[t.pdf#page=2|p]] [r] <a href='t.pdf#page=4'>\n\n[r]: t.pdf#page=3\n"
    #expect(
      try Exported(["A.md": text, "t.pdf": ""], as: .textBundle).texts()["text.md"]
        == "# A\n[p](assets/t.pdf#page=2) [r] <a href='assets/t.pdf#page=4'>\n\n[r]: assets/t.pdf#page=3\n")
  }

  @Test func aNoteWithBrokenFrontMatterGoesOutAsItIs() throws {
    let text = "---\ntags: [a\n---\nleeks"
    let exported = try Exported(["Soup.md": text], as: .textBundle)
    #expect(try exported.texts()["text.md"] == text)
    #expect(exported.omissions == ["Soup.md: its title cannot be added to its front matter"])
  }

  @Test func keysThatAreNotJSONAreReported() throws {
    let exported = try Exported(["A.md": "---\ntextbundle: oops\n---\n"], as: .textBundle)
    #expect(exported.report.noteCount == 1 && exported.report.leftOut.map(\.name) == ["A.md"])
    #expect(try exported.texts()["text.md"]?.contains("textbundle: oops") == true)
  }
}
