# The Swift runtime is linked in, so the programs start quickly and run where Swift is not installed.
RELEASE_FLAGS := -c release --static-swift-stdlib
# CI passes -Xswiftc -warnings-as-errors here.
SWIFT_FLAGS ?=
BIN := .build/release

.PHONY: build demo test lint format clean

build:
	@Scripts/install-packages build
	swift build $(RELEASE_FLAGS) $(SWIFT_FLAGS) --product scrap-pkg
	swift build $(RELEASE_FLAGS) $(SWIFT_FLAGS) --product scrap-repl

demo: build
	@PATH="$(CURDIR)/$(BIN):$$PATH" Samples/demo

test:
	@Scripts/install-packages build test
	swift test $(SWIFT_FLAGS)

lint:
	swift format lint --strict --recursive --parallel Package.swift Sources Tests Samples

format:
	swift format --in-place --recursive --parallel Package.swift Sources Tests Samples

clean:
	rm -rf .build
