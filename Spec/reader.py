#!/usr/bin/env python3
"""Reads a Scrap document in either form, from nothing but the pages beside this file.

usage: reader.py DOC list | history | undo

It is meant to be read: it holds the whole document in memory, stops at any damage, and never merges, so it undoes a
step only if its files are exactly as that step left them.
"""
import fcntl, hashlib, json, os, re, secrets, shutil, stat, struct, sys, time, zipfile, zlib
from datetime import datetime
from itertools import takewhile
from pathlib import Path
from typing import Any, Iterator, NamedTuple

Json = dict[str, Any]
HISTORY: str = ".scrap-history"
MAGIC: bytes = b"scrap-history 1\n"
TYPES: dict[int, str] = {stat.S_IFREG: "file", stat.S_IFLNK: "link", stat.S_IFDIR: "folder"}
RESERVED: str = r"(?is)(\.scrap-history|\.scrap-journal-[^/]*|mimetype|(.*/)?\.(git|jj|hg|svn))(/|\Z)"


class Entry(NamedTuple):
    type: str
    data: bytes  # A link's target; nothing for a folder.
    permissions: int
    modified: float | None = None
    header: zipfile.ZipInfo | None = None  # That of an entry which was read from an archive.

    def content(self) -> tuple[str, str | None]:
        return self.type, digest(self.data) if self.type == "file" else os.fsdecode(self.data) or None


Edits = dict[str, Entry | None]


def lock(root: Path) -> None:
    """Locks a document until the process ends. An archive may be replaced while this waits."""
    while True:
        descriptor: int = os.open(root, os.O_RDONLY)
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        if os.path.samestat(os.fstat(descriptor), root.stat()):
            return
        os.close(descriptor)


def require(condition: object, problem: str) -> None:
    if not condition:
        raise ValueError(problem)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def is_valid(path: str) -> bool:
    return "\0" not in path and not {"", ".", ".."} & set(path.split("/"))


def content(version: Json | None) -> tuple[str, str | None] | None:
    return version and (version["type"], version.get("sha256") or version.get("target"))


def sides(*changes: Json) -> list[Json]:
    return [change[side] for change in changes for side in ("before", "after") if side in change]


# The tree: document.md and archive.md


def read_directory(root: Path) -> Iterator[tuple[str, Entry]]:
    for folder, folders, files in os.walk(root):
        for file in (Path(folder, name) for name in folders + files):
            mode: int = file.lstat().st_mode
            if kind := TYPES.get(stat.S_IFMT(mode)):
                target: bytes = os.readlink(bytes(file)) if kind == "link" else b""
                data: bytes = file.read_bytes() if kind == "file" else target
                yield str(file.relative_to(root)), Entry(kind, data, mode & 0o777)


def read_archive(root: Path) -> Iterator[tuple[str, Entry]]:
    with zipfile.ZipFile(root) as archive:
        require(len(set(archive.namelist())) == len(archive.namelist()), "a name occurs twice")
        for info in archive.infolist():
            require(is_valid(info.filename.removesuffix("/")), f"{info.filename!r} is not a valid path")
            mode: int = info.external_attr >> 16 or 0o644
            kind: str = "folder" if info.is_dir() else "link" if stat.S_ISLNK(mode) else "file"
            yield info.filename.removesuffix("/"), Entry(kind, archive.read(info), mode & 0o777, header=info)


def write_archive(root: Path, tree: dict[str, Entry]) -> None:
    name: bytes = os.fsencode(root.name)
    part: Path = root.with_name(f".{root.name if len(name) <= 200 else digest(name)}.scrap-part")
    with open(os.open(part, os.O_WRONLY | os.O_CREAT | os.O_NOFOLLOW, 0o600), "wb") as output:
        fcntl.flock(output, fcntl.LOCK_EX | fcntl.LOCK_NB)
        output.truncate()  # A crash may have left one.
        shutil.copystat(root, part)
        with zipfile.ZipFile(output, "w") as archive:
            archive.writestr(zipfile.ZipInfo("mimetype"), "application/vnd.scrap+zip")
            for path in sorted(tree.keys() - {"mimetype"}, key=lambda path: (path != "manifest.json", path)):
                archive.writestr(tree[path].header or new_header(path, tree[path]), tree[path].data)
        output.flush()
        os.fsync(output)
        part.replace(root)
    os.fsync(os.open(root.parent, os.O_RDONLY))


def new_header(path: str, entry: Entry) -> zipfile.ZipInfo:
    seconds: int = min(max(int(entry.modified or time.time()), 0), 2**31 - 1)
    header = zipfile.ZipInfo(path + "/" * (entry.type == "folder"), max(time.gmtime(seconds)[:6], (1980, 1, 1, 0, 0, 0)))
    header.compress_type = zipfile.ZIP_DEFLATED if entry.type == "file" else zipfile.ZIP_STORED
    header.external_attr = (next(bits for bits in TYPES if TYPES[bits] == entry.type) | entry.permissions) << 16
    header.extra = struct.pack("<HHBI", 0x5455, 5, 1, seconds)
    return header


def write_directory(root: Path, rounds: list[Edits]) -> None:
    """Puts each entry in place by rename, in the order given. None removes one."""
    for path, entry in (edit for edits in rounds for edit in edits.items()):
        file: Path = root / path
        if entry is None:
            file.rmdir() if stat.S_ISDIR(file.lstat().st_mode) else file.unlink()
        elif entry.type == "folder":
            file.mkdir(entry.permissions, parents=True, exist_ok=True)
        else:
            part: Path = root / HISTORY / f"{secrets.token_hex(16)}.part"
            if entry.type == "link":
                part.symlink_to(entry.data.decode())
            else:
                with open(os.open(part, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as output:
                    output.write(entry.data)
                    output.flush()
                    os.fchmod(output.fileno(), entry.permissions)
                    os.utime(part, (time.time(), entry.modified or time.time()))
                    os.fsync(output)
            file.parent.mkdir(parents=True, exist_ok=True)
            part.replace(file)


# History: history.md and delta.md


def apply_delta(base: bytes, delta: bytes) -> bytes:
    rest: Iterator[int] = iter(delta)
    target: bytearray = bytearray()
    cursor: int = 0

    def number(byte: int) -> int:
        return byte if byte < 128 else byte - 128 | number(next(rest)) << 7

    for first in rest:
        head: int = number(first)
        if head & 1:
            jump: int = number(next(rest))
            cursor += (-(jump + 1) // 2 if jump & 1 else jump // 2) + (head >> 1)
            require(head >> 1 <= cursor <= len(base), "a delta copies from outside its base")
            target += base[cursor - (head >> 1) : cursor]
        else:
            target += bytes([next(rest) for _ in range(head >> 1)])
    return bytes(target)


def read_piece(name: str, data: bytes) -> tuple[list[Json], list[bytes]]:
    def block(start: int, plain: int, stored: int) -> bytes:
        return data[start : start + stored] if plain == stored else zlib.decompress(data[start : start + stored], -15)

    require(data.startswith(MAGIC), f"{name} is not a piece")
    data = data[:20] + bytes(byte ^ data[16 + place % 4] for place, byte in enumerate(data[20:]))
    stored, plain, count = struct.unpack_from("<3I", data, 20)
    end: int = 32 + stored + 48 * count
    require(digest(data[:end]) == data[end : end + 32].hex(), f"{name} does not match its checksum")
    records: list[Json] = [json.loads(line) for line in block(32, plain, stored).split(b"\n")[:-1]]
    texts: list[bytes] = []
    place: int = end + 32
    for wanted, base, size, plain, stored in struct.iter_unpack("<32s4I", data[end - 48 * count : end]):
        payload: bytes = block(place, plain, stored)
        texts.append(apply_delta(texts[base - 1], payload) if base else payload)
        require((digest(texts[-1]), len(texts[-1])) == (wanted.hex(), size), f"a text in {name} is damaged")
        place += stored
    require(place == len(data), f"{name} has the wrong length")
    return records, texts


def write_piece(step: Json, texts: set[bytes]) -> bytes:
    """The simplest piece: nothing is masked or deflated, and every text is whole."""
    line: bytes = json.dumps({"step": step}).encode() + b"\n"
    head: bytes = MAGIC + bytes(4) + struct.pack("<3I", len(line), len(line), len(texts)) + line
    head += b"".join(struct.pack("<32s4I", bytes.fromhex(digest(text)), 0, *[len(text)] * 3) for text in texts)
    return head + bytes.fromhex(digest(head)) + b"".join(texts)


def forget(step: Json, tombstones: list[Json]) -> Json | None:
    """What the tombstones leave of a step."""
    parts: list[Json] = [part for stone in tombstones for part in stone["parts"] if part["step"] == step["id"]]
    if any("changes" not in part for part in parts):
        return None
    lost: set[int] = {position for part in parts for position in part["changes"]}
    for position, change in enumerate(step["changes"] if step["kind"] == "outside" else []):
        for file in (side for side in sides(change) if side["type"] == "file"):
            fingerprint: str = digest(file["path"].encode() + b"\0" + bytes.fromhex(file["sha256"]))
            lost |= {position for stone in tombstones if fingerprint in stone["fingerprints"]}
    if not parts and not lost:
        return step
    changes: list[Json] = [{} if position in lost else change for position, change in enumerate(step["changes"])]
    step = step | {"name": "Partly forgotten step", "changes": changes}
    return step if step.get("merged") or any(side["type"] != "folder" for side in sides(*changes)) else None


def outcomes(change: Json) -> set[tuple[str, object]]:
    files: list[Json] = [side for side in sides(change) if side["type"] != "folder"]
    return set({file["path"]: content(file) if file is change.get("after") else None for file in files}.items())


class Document:
    def __init__(self, root: Path) -> None:
        self.root: Path = root
        self.tree: dict[str, Entry] = dict(read_directory(root) if root.is_dir() else read_archive(root))
        for folder in {str(folder) for path in self.tree for folder in Path(path).parents[:-1]}:
            self.tree.setdefault(folder, Entry("folder", b"", 0o755))
        require("manifest.json" in self.tree, "there is no manifest.json")
        manifest: Json = json.loads(self.tree["manifest.json"].data)
        require((manifest["format"], manifest["version"]) == ("scrap", 1), "this is not a document of version 1")
        records: list[Json] = []
        self.kept: dict[str, bytes] = {}
        for path, entry in self.tree.items():
            if re.fullmatch(r"\.scrap-history/[^/]*\.steps", path):
                lines, texts = read_piece(path, entry.data)
                records += lines
                self.kept |= {digest(text): text for text in texts}
            elif entry.type == "file":  # This takes in content/, and files that a step merely moved.
                self.kept[digest(entry.data)] = entry.data
        found: list[Json] = [record["step"] for record in records if "step" in record]
        steps: dict[str, Json] = {step["id"]: step for step in sorted(found, key=lambda step: len(step["changes"]))}
        for path in (side["path"] for step in steps.values() for side in sides(*step["changes"])):
            require(is_valid(path) and not re.match(RESERVED, path), f"a step touches {path!r}")
        tombstones: list[Json] = [record["tombstone"] for record in records if "tombstone" in record]
        self.highest: int = max((record["number"] for record in [*steps.values(), *tombstones]), default=0)
        ordered: list[Json] = sorted(steps.values(), key=lambda step: (step["number"], step["id"]), reverse=True)
        self.steps: list[Json] = [left for step in ordered if (left := forget(step, tombstones))]  # Newest first.
        dropped: list[Json] = [part | {"id": part["step"]} for stone in tombstones for part in stone["parts"]]
        self.parents: dict[str, list[str]] = {s["id"]: s["parents"] for s in dropped + self.steps if "parents" in s}
        merged: set[str] = set()
        for step in self.steps:
            merged.update([] if step["id"] in merged else step.get("merged", []))
        self.unmerged: list[Json] = [step for step in self.steps if step["id"] not in merged]

    def are_apart(self, first: Json, second: Json) -> bool:
        later, earlier = sorted((first, second), key=self.steps.index)
        ancestors: set[str] = {later["id"]}
        while more := {parent for known in ancestors for parent in self.parents.get(known, [])} - ancestors:
            ancestors |= more
        return earlier["id"] not in ancestors and sum(step["number"] == earlier["number"] for step in self.steps) > 1

    def is_hidden(self, step: Json) -> bool:
        def explains(other: Json, theirs: Json, ours: Json) -> bool:
            alike: bool = content(theirs.get("before")) == content(ours.get("before"))
            tells_more: bool = ("by" in other, self.steps.index(other)) > ("by" in step, self.steps.index(step))
            first: bool = other["kind"] != "outside" or alike and tells_more
            return first and self.are_apart(step, other)

        return step["kind"] == "outside" and step in self.unmerged and all(
            any(outcome in outcomes(c) and explains(s, c, change) for s in self.unmerged for c in s["changes"])
            for change in step["changes"] for outcome in outcomes(change))

    def list_files(self) -> None:
        for path, entry in sorted(self.tree.items()):
            if entry.type != "folder" and not re.match(RESERVED, path):
                show(entry.type, len(entry.data), path)

    def list_steps(self) -> None:
        shown: list[Json] = [step for step in self.steps if not self.is_hidden(step)]
        for step in shown:
            twins: list[str] = [s["id"] for s in shown if s["number"] == step["number"] and s is not step]
            digits: int = max([3] + [len(os.path.commonprefix([twin, step["id"]])) + 1 for twin in twins])
            label: str = f"{step['number']}.{step['id'][:digits]}" if twins else str(step["number"])
            show(label, step["kind"], step["name"], *[step["by"]] if "by" in step else [])

    def undo(self) -> None:
        require(f".scrap-journal-{self.root.stat().st_ino}" not in self.tree, "a save was cut off: open it with Scrap")
        latest: dict[str, Json] = {}
        for step in (step for step in self.unmerged if step["kind"] in ("command", "undo", "redo")):
            latest.setdefault(step["id" if step["kind"] == "command" else "target"], step)
        standing: list[Json] = [step for step in latest.values() if step["kind"] != "undo"]
        require(standing, "there is nothing to undo")
        run: str | None = standing[0].get("run")
        steps: list[Json] = standing[:1] + list(takewhile(lambda step: run and step.get("run") == run, standing[1:]))
        rounds: list[Edits] = [edits for step in steps for edits in self.take_back(step)]
        write_directory(self.root, rounds) if self.root.is_dir() else write_archive(self.root, self.tree)
        for step in steps:
            show(f"Undid step {step['number']}: {step['name']}")

    def take_back(self, step: Json) -> list[Edits]:
        """Undoes one step in memory. Returns the edits that do the same to a directory, in a safe order."""
        changes: list[Json] = [self.swap(change) for change in step["changes"] if sides(change)]
        kept: list[Json] = [{"kept": change["kept"]} for change in step["changes"] if "kept" in change]
        self.highest += 1
        undo: Json = {
            "id": secrets.token_hex(16), "number": self.highest, "kind": "undo", "name": step["name"],
            "parents": sorted(self.parents.keys() - {parent for each in self.parents.values() for parent in each}),
            "target": step["id" if step["kind"] == "command" else "target"], "changes": changes + kept,
            "time": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())} | ({"run": step["run"]} if "run" in step else {})
        self.parents[undo["id"]] = undo["parents"]

        made: dict[str, Entry] = {c["after"]["path"]: self.entry(c["after"]) for c in changes if "after" in c}
        texts: set[bytes] = set()
        stored: dict[str, Entry] = {}
        for change in (c for c in changes if content(c.get("before")) != content(c.get("after"))):
            for side, file in (pair for pair in change.items() if pair[1]["type"] == "file"):
                if is_text(file["path"], data := self.kept[file["sha256"]]):
                    texts.add(data)
                elif side == "before":
                    stored[f"{HISTORY}/content/{file['sha256']}"] = Entry("file", data, 0o600)

        taken: set[str] = {change["before"]["path"] for change in changes if "before" in change}
        staying: dict[str, Entry] = {path: entry for path, entry in self.tree.items() if path not in taken}
        require(not made.keys() & staying.keys(), f"{sorted(made.keys() & staying.keys())} is in the way")
        result: dict[str, Entry] = staying | stored | made
        for folder in {str(folder) for path in result for folder in Path(path).parents}:
            require(result[folder].type == "folder" if folder in result else folder not in taken,
                    f"{folder!r} is not as the step left it")
        gone: list[str] = [p for p in taken if p not in made or "folder" in (made[p].type, self.tree[p].type)]
        piece: dict[str, Entry] = {f"{HISTORY}/{undo['id']}.steps": Entry("file", write_piece(undo, texts), 0o600)}
        self.tree = result | piece
        return [stored | dict.fromkeys(sorted(gone, reverse=True)), dict(sorted(made.items())), piece]

    def swap(self, change: Json) -> Json:
        """The change that takes one back, if the entry is as expected."""
        expected, wanted = dict(change.get("after", {})), dict(change.get("before", {}))
        if expected:
            found: Entry | None = self.tree.get(expected["path"])
            require(found and found.content() == content(expected), f"{expected['path']!r} is not as the step left it")
            if found.type == "file":
                if wanted.get("type") == "file" and wanted.get("permissions") == expected.get("permissions"):
                    wanted["permissions"] = found.permissions
                expected["permissions"] = found.permissions
            if content(wanted) != content(expected):
                wanted.pop("modified", None)
        return {side: version for side, version in (("before", expected), ("after", wanted)) if version}

    def entry(self, version: Json) -> Entry:
        if version["type"] == "link":
            ups, rest = re.fullmatch(r"(?s)((?:\.\.(?:/|\Z))*)(.*)", version["target"]).groups()
            inside: bool = ups.count("..") <= version["path"].count("/") and ".." not in rest.split("/")
            require(inside and not rest.startswith("/"), f"the link {version['path']!r} would leave the document")
            return Entry("link", version["target"].encode(), 0o777)
        if version["type"] == "folder":
            return Entry("folder", b"", version.get("permissions", 0o755) & 0o777)
        require(version["sha256"] in self.kept, f"the content of {version['path']!r} is missing")
        modified: float | None = version.get("modified") and datetime.fromisoformat(version["modified"]).timestamp()
        return Entry("file", self.kept[version["sha256"]], version.get("permissions", 0o644) & 0o777, modified)


def is_text(path: str, data: bytes) -> bool:
    looks_so: bool = data[:2] in (b"\xff\xfe", b"\xfe\xff") or b"\0" not in data[:8000]
    named_so: bool = path.lower().endswith((".md", ".markdown", ".txt"))
    return len(data) <= (128 if named_so else 32) << 20 and not path.startswith("attachments/") and (named_so or looks_so)


def show(*fields: object) -> None:
    """Prints a row, with no control code that a terminal would act on."""
    print("\t".join(re.sub(r"[\0-\x1f\x7f-\x9f]", "?", str(field)) for field in fields))


if __name__ == "__main__":
    verbs: Json = {"list": Document.list_files, "history": Document.list_steps, "undo": Document.undo}
    if len(sys.argv) != 3 or sys.argv[2] not in verbs:
        print("usage: reader.py DOC list | history | undo", file=sys.stderr)
        sys.exit(2)
    try:
        lock(Path(sys.argv[1]))
        verbs[sys.argv[2]](Document(Path(sys.argv[1]).resolve()))
    except (ValueError, OSError, zipfile.BadZipFile) as error:
        sys.exit(f"error: {sys.argv[1]}: {error}")
    except (LookupError, TypeError, StopIteration, RecursionError, struct.error, zlib.error) as error:
        sys.exit(f"error: {sys.argv[1]}: the document is damaged ({error!r})")
