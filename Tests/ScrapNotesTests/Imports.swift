@_exported import ScrapNotes
@_exported import TestSupport
@_exported import Testing
