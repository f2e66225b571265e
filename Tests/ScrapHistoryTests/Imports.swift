@_exported import ScrapHistory
@_exported import TestSupport
@_exported import Testing
