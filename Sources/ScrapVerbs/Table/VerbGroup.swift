/// Verbs under the heading that help shows.
package struct VerbGroup: Sendable {
  package let title: String
  package let verbs: [Verb]

  package init(_ title: String, _ verbs: [Verb]) {
    self.title = title
    self.verbs = verbs
  }

  /// The verbs that act on a context's open document.
  package static let notebook: [VerbGroup] = [
    VerbGroup("Notes", Verb.notes), VerbGroup("Checklists", Verb.checklists),
    VerbGroup("Attachments", Verb.attachments), VerbGroup("Finding", Verb.finding),
    VerbGroup("Organising", Verb.organizing), VerbGroup("History", Verb.history),
  ]

  /// The verbs that take whole documents by their paths. Some leave the one that they name open in the context.
  package static let documents: [VerbGroup] = [
    VerbGroup("Archives", Verb.archives), VerbGroup("Inspection", Verb.inspection),
    VerbGroup("Other apps", Verb.interchange), VerbGroup("Copies", Verb.sync),
  ]
}
