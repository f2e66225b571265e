/// Small exports, written as their apps write them.
package enum SampleExport {
  package static func enex(_ notes: String...) -> String {
    """
    <?xml version="1.0" encoding="UTF-8"?>
    <!DOCTYPE en-export SYSTEM "absent.dtd">
    <en-export>\(notes.joined(separator: "\n"))</en-export>
    """
  }

  package static func note(_ title: String, _ enml: String, _ more: String = "") -> String {
    """
    <note><title>\(title)</title><created>20240201T093000Z</created><updated>20240302T100000Z</updated>
    <content><![CDATA[<!DOCTYPE en-note SYSTEM "absent.dtd"><en-note>\(enml)</en-note>]]></content>\(more)</note>
    """
  }

  /// An attachment with the bytes "map", whose MD5 is ``mapHash``.
  package static func resource(_ name: String, data: String = "bW\nFw") -> String {
    """
    <resource><data encoding="base64">\(data)</data><mime>image/png</mime>
    <resource-attributes><file-name>\(name)</file-name></resource-attributes></resource>
    """
  }

  package static let mapHash = "1d78dc8ed51214e518b5114fe24490ae"

  package static let keep = """
    {"title": "Shop", "isPinned": true, "isArchived": true, "color": "RED", "labels": [{"name": "home"}],
     "listContent": [{"text": "milk", "isChecked": true}, {"text": "oats", "isChecked": false}],
     "attachments": [{"filePath": "a.jpeg"}, {"filePath": "gone.png"}], "userEditedTimestampUsec": 1700000000000000}
    """

  package static let bookmarks = """
    <!DOCTYPE NETSCAPE-Bookmark-file-1>
    <H1>Bookmarks</H1>
    <DL><p>
    <DT><H3>Work/Life</H3>
    <DD>About the folder
    <DL><p>
      <DT><A HREF="https://a.example/?x&amp;y" ADD_DATE="1700000000000" TAGS="one,two words">Caf&eacute;</A>
      <DD>See <a href="https://other.example/">this</a>
      <DT><A HREF="place:sort=8">Most visited</A>
    </DL><p>
    <DT><A HREF="https://a.example/?x&amp;y" TAGS="three">Again</A>
    <DT><A HREF="https://b.example/page"></A>
    </DL><p>
    """

  package static let pinboard = """
    [{"href": "https://a.example/", "description": "Loan", "extended": "one\\ntwo *", "time": "2018-03-02T21:37:18Z",
      "shared": "no", "toread": "yes", "tags": "money home", "hash": "0f"},
     {"href": "https://b.example/", "description": false, "shared": "yes", "toread": "no", "tags": "", "stars": 3},
     {"description": "Lost"}]
    """

  package static let simplenote = """
    {"activeNotes": [
      {"id": "old-id", "content": "Shop\\r\\n\\r\\n2*3*4\\r\\nnext\\r\\n- [x] milk\\r\\n- [ ] oats", "tags": ["a", "b"],
       "pinned": true, "creationDate": "2019-09-21T17:43:30.000Z", "collaboratorEmails": ["a@a.example"]},
      {"id": "3d846360-f789-48f9-8f90-d151a7bcc882", "markdown": true, "lastModified": "2021-08-26T05:53:18.000Z",
       "content": "# Plan\\r\\n**See** [it](simplenote://note/old-id)"}],
     "trashedNotes": [{"id": "x", "content": "Gone"}]}
    """

  /// The id of 32 digits that Joplin and Notion would give the item with a number below ten.
  package static func id(_ number: Int) -> String { "1590080aa5a3802488c2e857dea7aa7\(number)" }

  package static func joplin(_ number: Int, type: Int, _ text: String, _ fields: String...) -> String {
    (text.isEmpty ? "" : text + "\n\n") + (["id: \(id(number))"] + fields + ["type_: \(type)"]).joined(separator: "\n")
  }

  package static let notionHTML = """
    <html><head><title>Trip</title></head><body><article class="page sans"><header>
    <div class="page-header-icon"><span class="icon">🚢</span></div><h1 class="page-title">Trip: north</h1>
    <table class="properties"><tbody><tr><th><span class="icon"><svg><path/></svg></span>Tags</th>
    <td><span class="selected-value">sea</span><span class="selected-value">cold</span></td></tr>
    <tr><th>Booked</th><td><div class="checkbox checkbox-on"></div></td></tr></tbody></table></header>
    <div class="page-body"><ul class="to-do-list"><li><div class="checkbox checkbox-on"></div> <span>pack</span>
    <div class="indented"><ul class="to-do-list"><li><div class="checkbox checkbox-off"></div> socks</li></ul></div></li></ul>
    <ul class="to-do-list"><li><div class="checkbox checkbox-off"></div> go</li></ul>
    <figure class="callout"><div style="font-size:1.5em"><span class="icon">💡</span></div><div>Mind
    <mark class="highlight-red">the</mark> <mark class="highlight-yellow_background">gap</mark></div></figure>
    <figure class="equation"><span class="katex-display"><span class="katex"><math><mi>x</mi>
    <annotation encoding="application/x-tex">x_1 &lt; 2</annotation></math><span>x1</span></span></span></figure>
    <pre class="code"><code class="language-Plain Text">#a</code></pre>
    <figure class="image"><a href="Trip/m%25C3%25A9.png"><img src="Trip/m%25C3%25A9.png"/></a></figure>
    <p><a href="Ferry%20\(id(2)).html#abc">Ferry</a></p></div></article></body></html>
    """

  package static let table =
    "title,url,time_added,tags,status\n\"A, \"\"é\"\"\",https://a.example/,1700000000,x|y,archive\n"

  package static let json = """
    [{"id": "0B5C2A9E-6F1D-4C57-8A34-D2E7F0A1B3C4", "title": "Tea", "text": "Tea\\nand toast", "created": 700000000},
     {"id": 2, "title": "Other", "text": "", "created": "2024-02-01"}, 7]
    """
}
