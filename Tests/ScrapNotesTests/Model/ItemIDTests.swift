struct ItemIDTests {
  @Test func anIDNamesItsItemWhereverThatIsNow() throws {
    let id = try FileTree(["A.md": "- [ ] milk\n- [ ] eggs\n"]).item("2").id.description
    #expect(try FileTree(["A.md": "- [ ] tea\n- [ ] milk\n- [ ] eggs\n"]).item(id).title == "eggs")
    #expect(errorCode { try FileTree(["A.md": "- [ ] milk\n- [ ] tea\n"]).item(id) } == .notFound)
  }
}
