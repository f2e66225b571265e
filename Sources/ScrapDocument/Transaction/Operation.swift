/// Something that is asked of a document or done to it, within one transaction. It has no state of its own.
protocol Operation {
  var transaction: Transaction { get }
}

extension Operation {
  var files: FileTree { transaction.files }
  var index: StepIndex { transaction.index }
  var recorder: Recorder { transaction.recorder }
  var scanner: Scanner { transaction.scanner }

  func warn(_ message: String) { transaction.warn(message) }
}

extension Transaction {
  package var undoing: Undoing { Undoing(transaction: self) }
  package var restoring: Restoring { Restoring(transaction: self) }
  package var forgetting: Forgetting { Forgetting(transaction: self) }
  package var fileHistories: FileHistories { FileHistories(transaction: self) }
  package var listing: Listing { Listing(transaction: self) }
  package var comparing: Comparing { Comparing(transaction: self) }
  package var reverting: Reverting { Reverting(transaction: self) }
  var moments: Moments { Moments(transaction: self) }
  var merging: Merging { Merging(transaction: self) }
  var resolving: Resolving { Resolving(transaction: self) }
}
