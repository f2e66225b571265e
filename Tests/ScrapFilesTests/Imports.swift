@_exported import ScrapFiles
@_exported import TestSupport
@_exported import Testing
