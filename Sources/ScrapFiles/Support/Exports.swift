// All of Foundation takes several times as long to load as its essentials, which are all that Scrap needs.
#if canImport(FoundationEssentials)
  @_exported import FoundationEssentials
#else
  @_exported import Foundation
#endif
