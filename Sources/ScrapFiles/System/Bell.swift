import CSystem

/// Wakes a thread that sleeps in the system. Once it has been rung, every wait returns at once.
package final class Bell: Sendable {
  /// This can be read once the bell has rung.
  package let readEnd: Int32
  /// Writing a byte here rings the bell, which a signal handler may do too.
  package let writeEnd: Int32

  package init() throws {
    var ends: [Int32] = [0, 0]
    guard scrap_pipe(&ends) == 0 else { throw ScrapError.system("make", "a pipe") }
    readEnd = ends[0]
    writeEnd = ends[1]
  }

  deinit {
    close(readEnd)
    close(writeEnd)
  }

  package var hasRung: Bool { wait(for: .zero) }

  package func ring() { _ = write(writeEnd, "!", 1) }

  /// Sleeps until the bell rings, a signal is caught or the time is up, and returns whether it has rung.
  @discardableResult
  package func wait(for time: Duration) -> Bool {
    var none: [pollfd] = []
    return wait(for: time, or: &none)
  }

  @discardableResult
  func wait(for time: Duration, or others: inout [pollfd]) -> Bool {
    var all: [pollfd] = [pollfd(fd: readEnd, events: Int16(POLLIN), revents: 0)] + others
    let milliseconds: Double = min(max(time / .milliseconds(1), 0), Double(Int32.max))
    poll(&all, nfds_t(all.count), Int32(milliseconds.rounded(.up)))
    others = Array(all.dropFirst())
    return all[0].revents != 0
  }
}
