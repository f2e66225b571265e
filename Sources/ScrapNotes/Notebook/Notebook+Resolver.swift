extension Notebook {
  /// What finds the files that links lead to, until the document changes. Making it lists every file.
  package func linkResolver() throws -> LinkResolver {
    try find { finder in
      let catalog: Catalog = try finder.catalog()
      return try LinkResolver(in: catalog.files, names: catalog.names())
    }
  }
}
