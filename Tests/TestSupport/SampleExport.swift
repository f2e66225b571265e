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

  package static let table =
    "title,url,time_added,tags,status\n\"A, \"\"é\"\"\",https://a.example/,1700000000,x|y,archive\n"

  package static let json = """
    [{"id": "0B5C2A9E-6F1D-4C57-8A34-D2E7F0A1B3C4", "title": "Tea", "text": "Tea\\nand toast", "created": 700000000},
     {"id": 2, "title": "Other", "text": "", "created": "2024-02-01"}, 7]
    """
}
