/// What other kinds of volume offer and demand.
@Suite struct VolumeTests {
  /// Refuses, as NFS does, an exclusive lock on a file that is open only for reading.
  private static let nfs: String = """
    #include <errno.h>
    #include <fcntl.h>
    #include <sys/file.h>
    #include <sys/stat.h>
    #include <sys/syscall.h>
    #include <unistd.h>
    int flock(int descriptor, int operation) {
      struct stat status;
      int is_file = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
      int is_read_only = (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY;
      if (!(is_file && is_read_only && operation & LOCK_EX)) return syscall(SYS_flock, descriptor, operation);
      errno = EBADF;
      return -1;
    }
    """

  /// Sets or prints attributes. The ACL lets user 1234 read.
  private static let attributes: String = """
    import os, struct, sys
    rules = [(1, 6, -1), (2, 4, 1234), (4, 4, -1), (16, 4, -1), (32, 0, -1)]
    acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *rule) for rule in rules)
    values = {"user.colour": b"red", "system.posix_acl_access": acl, "system.posix_acl_default": acl}
    path, *names = sys.argv[1:]
    for name in names: os.setxattr(path, name, values[name])
    print(*sorted(name for name in os.listxattr(path) if values.get(name) == os.getxattr(path, name)))
    """

  #if os(Linux)
    @Test func writersOfAnArchiveTakeTurnsOnNFS() throws {
      let machine = try Machine(["A.md": ""])
      try machine.scratch.write(Self.nfs, to: "nfs.c")
      try machine.output("clang -shared -fPIC nfs.c -o nfs.so && scrap-pkg pack Trip.scrap")
      let repl: String = "LD_PRELOAD=$PWD/nfs.so scrap-repl Trip.scrap.zip"
      try machine.output("for item in a b c d; do \(repl) add -n A $item & done | cat")
      #expect(try machine.output("chmod a-w Trip.scrap.zip; \(repl) cat A | wc -l") == "4\n")
    }

    @Test(arguments: [
      ("Trip.scrap/A.md", "trip append -n A more", "Trip.scrap/A.md"),
      ("Trip.scrap/A.md", "trip rename -n A B && trip move -n B Old && trip undo", "Trip.scrap/B.md"),
      ("Trip.scrap.zip", "scrap-repl Trip.scrap.zip append -n A more", "Trip.scrap.zip"),
      ("Trip.scrap.zip", "scrap-pkg pack --force Trip.scrap", "Trip.scrap.zip"),
    ])
    func extendedAttributesAndACLsAreKept(file: String, command: String, result: String) throws {
      let machine = try Machine(["A.md": "text\n"])
      try machine.scratch.write(Self.attributes, to: "attributes.py")
      try machine.output("scrap-pkg pack Trip.scrap")
      let set: ProcessResult = try machine.run("python3 attributes.py \(file) user.colour system.posix_acl_access")
      guard !set.errors.contains("not supported") else { return }
      try machine.output(command)
      #expect(try machine.output("python3 attributes.py \(result)") == "system.posix_acl_access user.colour\n")
    }

    @Test func anEditedFileDoesNotGainItsFoldersACL() throws {
      let machine = try Machine(["A.md": "text\n"])
      try machine.scratch.write(Self.attributes, to: "attributes.py")
      try machine.output("chmod 640 Trip.scrap/A.md")
      guard try machine.run("python3 attributes.py Trip.scrap system.posix_acl_default").status == 0 else { return }
      #expect(try machine.output("trip append -n A more >/dev/null; python3 attributes.py Trip.scrap/A.md") == "\n")
    }

    @Test(arguments: ["trip add -n A tea", "trip --json add -n A tea", "echo add -n A tea | trip"])
    func aSavedStepIsNoFailureWhenItsReportCannotBeWritten(command: String) throws {
      let result: ProcessResult = try Machine(["A.md": ""]).run(command + " >/dev/full")
      #expect(result.status == 0 && result.errors.contains("No space") && result.errors.contains("Step 1"))
    }

    @Test func aScriptWhoseOutputFailsNamesTheStepsThatWereSaved() throws {
      let machine = try Machine(["A.md": ""])
      try machine.scratch.write("list\nadd -n A tea\n", to: "script")
      let result: ProcessResult = try machine.run("trip <script >/dev/full")
      #expect(result.status == 1 && result.errors.contains("line 2") && result.errors.contains("Step 1"))
    }
  #endif
}
