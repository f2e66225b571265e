@_exported import ScrapDocument
@_exported import TestSupport
@_exported import Testing
