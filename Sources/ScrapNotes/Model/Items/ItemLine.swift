/// A task line, with the surroundings that tell it from others of the same title.
struct ItemLine {
  let title: ArraySlice<UInt8>
  /// The last heading above the line.
  let heading: ArraySlice<UInt8>
  /// The title of the task that the line is nested in.
  let parent: ArraySlice<UInt8>
  /// The item's own text below its first line.
  let details: ArraySlice<UInt8>
}

extension NoteText {
  /// The lines of some tasks, which must be all that the note has.
  func itemLines(of tasks: [Outline.Task]) -> [ItemLine] {
    var heading: ArraySlice<UInt8> = []
    var line: Int = frontMatter.bodyStart
    return tasks.enumerated().map { index, task in
      while line < task.mark {
        if bytes[line] == "#" { heading = bytes[line..<bytes.lineEnd(at: line)] }
        line = bytes.nextLine(after: line)
      }
      let next: Int = index + 1 < tasks.count ? bytes.lineStart(at: tasks[index + 1].mark) : bytes.count
      let end: Int = max(line, min(task.textEnd, next))
      return ItemLine(
        title: bytes[titleRange(of: task)], heading: heading,
        parent: task.parent.map { bytes[titleRange(of: tasks[$0])] } ?? [], details: bytes[line..<end].trimmed)
    }
  }
}
