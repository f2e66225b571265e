@_exported import ScrapCLI
@_exported import TestSupport
@_exported import Testing
