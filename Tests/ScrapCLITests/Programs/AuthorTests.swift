@Suite struct AuthorTests {
  @Test func stepsNameWhoMadeThem() throws {
    let machine = try Machine()
    let output = try machine.output(
      """
      d() { scrap-repl D "$@"; }
      { d new A --by one; SCRAP_BY=two scrap-repl D append -n A x; echo y >>D/A.md; SCRAP_BY=two scrap-repl D undo --by three
        printf 'new B\\nnew --by five C\\n' | d --by four; SCRAP_BY=two scrap-repl D new E --by ''; } >/dev/null 2>&1
      d history --json --no-cache | grep -o '"by":[^,]*' | cut -c6- | tr '\\n' ' '
      """)
    #expect(output.hasPrefix(#"null "five" "four" "three" null "two" "one""#))
  }
}
