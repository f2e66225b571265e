/// One of the two edits that a merge brings together.
enum Side {
  case ours, theirs
  var other: Side { self == .ours ? .theirs : .ours }
}

/// A clash as it is reported.
struct ShownClash {
  var ours: Bytes
  var theirs: Bytes
  /// Our lines, from 0. Empty if we have nothing there.
  var lines: Range<Int>

  func shifted(by distance: Int) -> ShownClash {
    ShownClash(ours: ours, theirs: theirs, lines: lines.shifted(by: distance))
  }
}

/// A line of the result, or a place where the sides clash.
enum MergePiece {
  /// A line of one of the sides.
  struct Source: Hashable {
    let side: Side
    let index: Int
  }

  struct Line {
    var content: TextFile.Line
    /// Where it is from, if one side alone gave it its text.
    var source: Source?
    var isInserted: Bool = false
    /// Whether it is their copy of a line that we have too, which keeping both sides must not repeat.
    var isEcho: Bool = false
    /// The first of our lines that was not yet behind when it was placed.
    var position: Int = 0
  }

  struct Clash {
    var ours: [Line]
    var theirs: [Line]
    /// Where it is in our file, from 0. Empty if we have nothing there.
    var place: Range<Int>
    /// Whether the file has room for only one of the two.
    var isExclusive: Bool = false
    /// For a code block, the clashes inside it, with lines counted from its fence.
    var details: [ShownClash] = []
  }

  case line(Line)
  case clash(Clash)

  var lines: [Line] {
    switch self {
    case .line(let line): [line]
    case .clash(let clash): clash.ours + clash.theirs
    }
  }
}
