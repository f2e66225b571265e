extension Verb {
  static let edit = Verb(
    "edit", .noteName, summary: "Edit a note in $VISUAL or $EDITOR.",
    details: "What others change meanwhile is merged in. Where the two really clash, both texts are kept.",
    options: [.note], example: "Packing", effect: .writes, waits: true
  ) { input, context in
    let document: Document = try context.document
    let checkout: Document.Checkout = try document.batch { try document.checkOut(context.note(input)) }
    let name: String = "Edit \(checkout.path.stem)"
    return try context.client.edit(checkout.bytes, of: checkout.path) { edited in
      guard edited != checkout.bytes else { return ChangeResult(step: nil, name: name) }
      return try context.checkIn(checkout, edited: edited, name: name, input)
    }
  }
}
