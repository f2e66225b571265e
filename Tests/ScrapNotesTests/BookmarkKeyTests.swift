import ScrapNotes
import Testing

struct BookmarkKeyTests {
  @Test(arguments: [
    ("https://a.example", "HTTP://A.example:80/#"), ("https://a.example/p?x=1", "https://a.example/p/?x=1"),
    ("https://a.example/p", "https://a.example/p?utm_source=a&UTM_medium=b&gclid=c"),
    ("https://a.example/?x=1&y#top", "https://a.example?fbclid=z&x=1&mc_cid=2&y#top"),
    ("https://www.youtube.com/watch?v=a", "https://www.youtube.com/watch?v=a&si=b"),
  ])
  func spellingsOfOnePageShareAKey(one: String, other: String) {
    #expect(Bookmark.key(for: one) == Bookmark.key(for: other))
  }

  @Test(arguments: ["/P", "/p?ref=main", "/p?si=1", "/p#part", ":8080/p", "/p?q=utm_source", "/p#?utm_source=a"])
  func anythingElseMakesAnotherPage(rest: String) {
    #expect(Bookmark.key(for: "https://a.example" + rest) != Bookmark.key(for: "https://a.example/p"))
  }
}
