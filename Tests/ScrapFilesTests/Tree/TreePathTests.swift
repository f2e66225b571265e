@Suite struct TreePathTests {
  @Test func aPathComesApartAtItsLastSlashAndDot() {
    let path: TreePath = "a.b/c/d.tar.gz"
    #expect([path.name, path.stem, path.extension] == ["d.tar.gz", "d.tar", "gz"])
    #expect(path.parent == "a.b/c" && path.ancestors == ["a.b", "a.b/c"] && path.relative(to: "a.b") == "c/d.tar.gz")
    #expect(TreePath("a.b/.hidden").extension == "" && TreePath("a.b/.hidden").stem == ".hidden")
    #expect(TreePath.root.parent == .root && TreePath.root.appending("a") == "a")
  }

  @Test func pathsCompareAsBytes() {
    #expect(Set<TreePath>(["é", "e\u{301}"]).count == 2)
    #expect((["b", "a/b", "a", "B"] as [TreePath]).sorted() == ["B", "a", "a/b", "b"])
    #expect(TreePath("a/\u{301}b").isInside("a") && !TreePath("ab").isInside("a") && !TreePath("a").isInside("a"))
  }

  @Test(arguments: [
    "", "/a", "a/", "a//b", "..", "a/../b", "../\u{301}a", "./a", "a\0b", String(repeating: "a/", count: 100) + "a",
  ])
  func aPathThatCouldLeadAstrayIsRefused(text: String) {
    #expect(throws: ScrapError.self) { try TreePath(text).validate(Limits()) }
  }

  @Test func aLinkMayClimbOnlyAtItsStartAndOnlyAsFarAsTheRoot() {
    let targets = ["c", "../c", "./../c", "../../c", "/c", "c/../d", ""]
    #expect(targets.filter(TreePath("a/link").keepsInside) == ["c", "../c", "./../c"])
  }
}
