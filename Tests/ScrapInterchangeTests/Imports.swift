@_exported import ScrapInterchange
@_exported import TestSupport
@_exported import Testing
