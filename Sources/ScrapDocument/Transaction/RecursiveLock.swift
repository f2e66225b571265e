import CSystem
import Synchronization

/// A lock that the thread which holds it may take again, as a call inside a group does.
final class RecursiveLock {
  private let mutex: UnsafeMutablePointer<pthread_mutex_t> = .allocate(capacity: 1)

  private let holder: Atomic<UInt> = Atomic(0)

  init() {
    var attributes: pthread_mutexattr_t = pthread_mutexattr_t()
    pthread_mutexattr_init(&attributes)
    pthread_mutexattr_settype(&attributes, Int32(PTHREAD_MUTEX_RECURSIVE))
    pthread_mutex_init(mutex, &attributes)
    pthread_mutexattr_destroy(&attributes)
  }

  deinit {
    pthread_mutex_destroy(mutex)
    mutex.deallocate()
  }

  var isHeldByThisThread: Bool { holder.load(ordering: .relaxed) == StoreLock.thread }

  func withLock<Result>(_ body: () throws -> Result) rethrows -> Result {
    pthread_mutex_lock(mutex)
    let outer: UInt = holder.exchange(StoreLock.thread, ordering: .relaxed)
    defer {
      holder.store(outer, ordering: .relaxed)
      pthread_mutex_unlock(mutex)
    }
    return try body()
  }
}
