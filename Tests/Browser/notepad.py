"""Uses the notepad in Chromium. Any error in a tab's console fails the test.

usage: notepad.py [-k NAME]    with scrap-repl and scrap-pkg on the PATH
"""
import http.client
import json
import os
import resource
import signal
import socket
import subprocess
import sys
import tempfile
import unittest
import zipfile
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit

sys.dont_write_bytecode = True
from chromium import MODIFIERS, PATIENCE, Browser, Tab, until  # noqa: E402

FERRY = "# Ferry\n\nLeaves at nine\n\nFrom the north pier\n\nBring a coat\n"
EDITOR = "document.querySelector('.CodeMirror').CodeMirror"
DOT = bytes.fromhex("47494638396101000100800000000000ffffff2c00000000010001000002024401003b")


class Served(unittest.TestCase):
    """A document of its own, and a server for it."""

    def serve(self, files, *options, is_archive=False):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.environment = {**os.environ, "XDG_CACHE_HOME": str(self.home / "cache"), "SCRAP_BY": ""}
        self.document = self.home / "Trip.scrap"
        for name, content in files.items():
            self.write(name, content)
        self.command("scrap-pkg", "init", "--empty", self.document)
        if is_archive:
            self.command("scrap-pkg", "pack", self.document, self.home / "Trip.zip")
            self.document = self.home / "Trip.zip"
        self.start(*(options or ["--no-browser"]))

    def start(self, *options):
        self.server = subprocess.Popen(["scrap-repl", self.document, "serve", *options], env=self.environment,
                                       stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.addCleanup(self.server.communicate)
        self.addCleanup(self.server.kill)
        self.address = self.server.stdout.readline().strip()
        self.host = urlsplit(self.address).netloc

    def restart(self):
        self.start("--no-browser", "--port", self.host.split(":")[1])

    def command(self, *words):
        return subprocess.run(words, env=self.environment, check=True, stdout=subprocess.PIPE, text=True).stdout

    def repl(self, *words):
        return self.command("scrap-repl", self.document, *words)

    def write(self, name, content):
        (self.document / name).parent.mkdir(parents=True, exist_ok=True)
        (self.home / "next").write_bytes(content if isinstance(content, bytes) else content.encode())
        (self.home / "next").rename(self.document / name)

    def read(self, name):
        try:
            if self.document.is_dir():
                return (self.document / name).read_bytes().decode()
            with zipfile.ZipFile(self.document) as archive:
                return archive.read(name).decode()
        except FileNotFoundError:
            return ""

    def expect_file(self, name, text):
        until(lambda: self.read(name) == text, lambda: f"{name} to be {text!r}, not {self.read(name)!r}")

    def expect_in_file(self, name, text):
        until(lambda: text in self.read(name), lambda: f"{text!r} in {name}, which is {self.read(name)!r}")


class Requests(Served):
    def request(self, path, body=None, **headers):
        secret = {"Authorization": "Bearer " + self.address.split("=")[1]}
        connection = http.client.HTTPConnection(self.host, timeout=PATIENCE)
        self.addCleanup(connection.close)
        connection.request("GET" if body is None else "POST", path, None if body is None else json.dumps(body), {**secret, **headers})
        return connection.getresponse()

    def post(self, path, body):
        return json.load(self.request(path, body))

    def test_only_the_users_own_page_is_answered(self):
        self.serve({"Ferry.md": FERRY})
        delete = {"verb": "delete", "input": {"note": "Ferry.md"}}
        for headers in [{"Authorization": ""}, {"Authorization": "Bearer 0"}, {"Host": "localhost"}, {"Host": "127.0.0.1"},
                        {"Origin": "http://127.0.0.1"}, {"Origin": "null"}]:
            self.assertEqual(self.request("/verb", delete, **headers).status, 403, headers)
            self.assertEqual(self.request("/changes", **headers).status, 403, headers)
        for path in ["/files/0/Ferry.md", "/files/Ferry.md", "/archive", "/archive/0"]:
            self.assertEqual(self.request(path).status, 403, path)
        for verb, given in [("forget", {"note": "Ferry.md", "yes": True}), ("write", {"note": "Ferry.md", "file": "x"}), ("begin", {})]:
            self.assertIn("does not offer", self.post("/verb", {"verb": verb, "input": given})["error"]["message"])
        self.assertEqual(self.read("Ferry.md"), FERRY)

    def test_files_are_inert_and_stay_within_the_document(self):
        self.serve({"a.html": "<script></script>", "a.svg": "<svg/>", "a.mp3": "0123456789", ".hidden/a.png": DOT})
        (self.home / "outside.css").write_text("private")
        (self.document / "link.png").symlink_to(self.home / "outside.css")
        about = self.post("/about", {})["result"]
        for name in ["a.html", "a.svg"]:
            headers = self.request(about["files"] + name).headers
            self.assertRegex(headers["Content-Security-Policy"], "^sandbox;")
            self.assertRegex(headers["Content-Disposition"], "^attachment;")
            self.assertEqual(headers["X-Content-Type-Options"], "nosniff")
        self.assertEqual(self.request(about["files"] + "a.mp3", Range="bytes=2-4").read(), b"234")
        for name in ["../outside.css", "..%2Foutside.css", "link.png", ".hidden/a.png", "manifest.json", "%00"]:
            self.assertIn(self.request(about["files"] + name).status, (400, 404), name)
        for path in ["/../Package.swift", "/scripts/..%2F..%2FPackage.swift"]:
            self.assertEqual(self.request(path).status, 404, path)
        self.assertIn("a.html", zipfile.ZipFile(BytesIO(self.request(about["archive"]).read())).namelist())

    def test_bad_and_slow_requests_hold_up_nobody(self):
        self.serve({"Ferry.md": "🚢\n"})
        name, port = self.host.split(":")
        slow = self.enterContext(socket.create_connection((name, int(port))))
        slow.sendall(b"POST /about HTTP/1.1\r\nContent-Length: 9\r\n\r\n{")
        self.assertEqual(self.request("/about", {}, **{"Content-Length": str(65 << 20)}).status, 413)
        for start, end in [(-1, 0), (2, 1), (0, 99), (1, 1)]:
            draft = {"id": "a", "place": {"path": "Ferry.md"}, "base": "🚢\n", "splice": {"from": start, "to": end, "text": "x"}}
            self.assertIn("does not fit", self.post("/draft", draft)["error"]["message"])
        self.assertEqual(self.post("/draft", [])["error"]["code"], "damaged")
        self.assertEqual(self.read("Ferry.md"), "🚢\n")
        self.server.terminate()
        self.assertEqual(self.server.wait(), 0)

    def test_a_save_whose_answer_was_lost_is_not_doubled(self):
        self.serve({"Ferry.md": FERRY})
        place = self.post("/draft", {"id": "a", "place": {"path": "Ferry.md"}})["result"]["place"]
        save = {"id": "a", "place": place, "base": FERRY, "splice": {"from": len(FERRY), "to": len(FERRY), "text": "And boots\n"}}
        self.post("/draft", save)
        self.server.kill()
        self.server.wait()
        self.repl("mv", "Ferry.md", "Boat.md")
        self.write("Ferry.md", "Another note\n")
        self.restart()
        self.assertEqual(self.post("/draft", save)["result"]["place"]["path"], "Boat.md")
        self.assertEqual([self.read("Boat.md"), self.read("Ferry.md")], [FERRY + "And boots\n", "Another note\n"])

    def test_the_quick_list_is_the_start_of_the_whole_one(self):
        self.serve({f"{folder}/{number}.md": "x" for folder in ("a/b", "c") for number in range(4)})
        self.repl("pin", "c/2.md")
        self.repl("archive", "--where", "in:a")
        (self.home / "next").write_text("later")
        os.utime(self.home / "next", (4e9, 4e9))
        (self.home / "next").rename(self.document / "c/1.md")
        whole = self.post("/verb", {"verb": "list", "input": {}, "limit": 3})["result"]["value"]
        self.assertEqual(self.post("/recent", 3)["result"], whole)
        self.assertEqual([whole["total"], whole["folders"], whole["rows"][1]["note"]["path"]], [4, ["c"], "c/1.md"])

    def test_the_browser_gets_the_secret_in_a_private_file(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "browser").write_text(f'#!/bin/sh\necho "$*" > {folder}/part; mv {folder}/part {folder}/words\n')
        (folder / "browser").chmod(0o755)
        os.environ["BROWSER"] = str(folder / "browser")
        self.addCleanup(os.environ.pop, "BROWSER")
        self.serve({"Ferry.md": FERRY}, "--port", "0")
        until((folder / "words").exists, "the browser to be run")
        page = Path((folder / "words").read_text().strip())
        self.assertIn(self.address, page.read_text())
        self.assertEqual(page.parent.stat().st_mode & 0o777, 0o700)
        self.server.terminate()
        self.server.wait()
        self.assertFalse(page.parent.exists())


class Page(Served):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        self.tabs, self.losesServer = [], False
        self.browser.errors.clear()

    def tearDown(self):
        for tab in self.tabs:
            tab.run("0")
        errors = [error for error in self.browser.errors if not (self.losesServer and error.startswith("Failed to load resource"))]
        for tab in self.tabs:
            tab.send("Log.disable")
            tab.close()
        self.assertEqual(errors, [])

    def open(self, title=None):
        tab = Tab(self.browser, self.address)
        self.tabs.append(tab)
        if title:
            tab.activate(".notes a strong", title)
            tab.find(".CodeMirror-focused .CodeMirror-line", title)
        tab.find(".panes main > *")
        return tab

    def type_after(self, tab, line, text):
        tab.find(".CodeMirror-line", line)
        tab.run(f"(editor => {{ editor.focus(); editor.setCursor(editor.getValue().split('\\n').findIndex(line => line.includes({json.dumps(line)})), 999) }})({EDITOR})")
        tab.type(text)

    def expect_text(self, tab, text):
        tab.wait(f"{EDITOR}.getValue() === {json.dumps(text)}")

    def choose(self, tab, keys, words):
        tab.press(keys)
        tab.find("dialog input")
        tab.type(words + "\n")

    def select(self, tab, label, value):
        tab.wait(f"""(select => (select.value = {json.dumps(value)}) === select.value && select.dispatchEvent(new Event("change")))
          (document.querySelector('select[aria-label="{label}"]'))""")

    def test_typing_changes_no_other_byte_and_is_one_undo(self):
        original = "\ufeff---\r\nx:   1 # kept\r\n---\r\n" + FERRY.replace("\n", "\r\n")
        self.serve({"Ferry.md": original}, is_archive=True)
        tab = self.open("Ferry")
        self.assertEqual(json.loads(self.repl("history", "--json")), [])
        # The clock stands still, so that a busy machine makes no break in the typing.
        tab.run("performance.now = () => 0")
        self.type_after(tab, "Leaves at nine", " 🚢")
        self.expect_in_file("Ferry.md", "🚢")
        tab.type("🚤\nfrom the café")
        self.expect_file("Ferry.md", original.replace("nine", "nine 🚢🚤\r\nfrom the café"))
        self.repl("undo")
        self.assertEqual(self.read("Ferry.md"), original)
        self.expect_text(tab, FERRY)

    def test_two_tabs_and_another_program_write_at_once(self):
        self.serve({"Ferry.md": FERRY})
        first, second = self.open("Ferry"), self.open("Ferry")
        self.type_after(first, "Leaves at nine", "")
        self.type_after(second, "Bring a coat", "")
        for count, (one, other) in enumerate(zip(" or ten, they say", " and rubber boots")):
            first.type(one)
            second.type(other)
            if count % 6 == 0:
                self.repl("replace", "pier", f"{count} pier", "-n", "Ferry")
        text = FERRY.replace("nine", "nine or ten, they say").replace("coat", "coat and rubber boots").replace("pier", "0 6 12 pier")
        self.expect_file("Ferry.md", text)
        self.write("Ferry.md", "Above\n\n" + text)
        for tab in (first, second):
            self.expect_text(tab, "Above\n\n" + text)
        self.repl("mv", "Ferry.md", "Boat.md")
        first.type("!")
        self.expect_file("Boat.md", "Above\n\n" + text.replace("say", "say!"))

    def test_a_draft_outlasts_the_server_and_a_clash_keeps_both_texts(self):
        self.losesServer = True
        self.serve({"Ferry.md": FERRY})
        tab = self.open("Ferry")
        self.server.send_signal(signal.SIGKILL)
        tab.find(".trouble", "The server has stopped")
        self.type_after(tab, "Leaves at nine", "teen")
        tab.find(".status", "Not saved")
        tab.send("Page.navigate", url="about:blank")
        self.write("Ferry.md", FERRY.replace("nine", "ten"))
        self.restart()
        tab = self.open()
        tab.find(".toasts", "Both versions")
        for line in ["Leaves at nineteen\n", "Leaves at ten\n"]:
            self.assertEqual(self.read("Ferry.md").count(line), 1)
        self.expect_text(tab, self.read("Ferry.md"))

    def test_typing_that_cannot_be_saved_outlasts_a_reload(self):
        self.serve({"Ferry.md": FERRY})
        tab = self.open("Ferry")
        self.repl("delete", "Ferry")
        self.type_after(tab, "Bring a coat", " too")
        tab.find(".trouble", "is not saved")
        tab.reload()
        self.expect_text(tab, FERRY.replace("coat", "coat too"))
        tab.activate(".trouble button", "Bring it back")
        self.expect_file("Ferry.md", FERRY.replace("coat", "coat too"))
        tab.wait("!document.querySelector('.trouble').textContent")

    @unittest.skipUnless(hasattr(resource, "prlimit"), "the system cannot limit another process")
    def test_typing_waits_for_room_on_the_disk(self):
        self.serve({"Ferry.md": FERRY})
        tab = self.open("Ferry")
        limits = resource.prlimit(self.server.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(self.server.pid, resource.RLIMIT_FSIZE, (8, limits[1]))
        self.type_after(tab, "Bring a coat", " too")
        tab.find(".trouble", "is not saved")
        self.assertEqual(self.read("Ferry.md"), FERRY)
        resource.prlimit(self.server.pid, resource.RLIMIT_FSIZE, limits)
        self.expect_file("Ferry.md", FERRY.replace("coat", "coat too"))
        tab.find(".status", "Saved")

    def test_an_old_tab_saves_after_a_restart_but_not_into_another_document(self):
        self.losesServer = True
        self.serve({"Ferry.md": FERRY})
        tab, own, home = self.open("Ferry"), self.document, self.home
        self.server.kill()
        self.server.wait()
        self.type_after(tab, "Bring a coat", " too")
        self.serve({"Ferry.md": FERRY}, "--no-browser", "--port", self.host.split(":")[1])
        self.open("Ferry")
        tab.find(".trouble", "out of date")
        self.server.terminate()
        self.server.wait()
        self.assertEqual(self.read("Ferry.md"), FERRY)
        self.document, self.environment["XDG_CACHE_HOME"] = own, str(home / "cache")
        self.restart()
        self.open()
        self.expect_file("Ferry.md", FERRY.replace("coat", "coat too"))

    def test_a_long_note_is_saved_and_its_draft_kept(self):
        self.losesServer = True
        text = FERRY + "".join(f"Line {number} 🚢\n" for number in range(10_000))
        self.serve({"Ferry.md": text})
        tab = self.open("Ferry")

        def change(line):
            tab.run(f"{EDITOR}.replaceRange('🚤', {{line: {line}, ch: 10}}, {{line: {line}, ch: 12}}, '+input')")
            return text.replace(f"Line {line - 7} 🚢", f"Line {line - 7} 🚤")

        text = change(5000)
        self.expect_file("Ferry.md", text)
        self.server.kill()
        self.server.wait()
        text = change(9000)
        tab.type("!")
        text = "!" + text
        tab.find(".status", "Not saved")
        tab.send("Page.navigate", url="about:blank")
        self.restart()
        self.open()
        self.expect_file("Ferry.md", text)

    def test_odd_text_is_kept_with_either_kind_of_input(self):
        self.serve({"Ferry.md": "# Ferry\r\nmixed\nends\0\rhere\n"})
        tab = self.open("Ferry")
        self.type_after(tab, "mixed", " é🚢a")
        tab.activate("button.skip")
        tab.find(".CodeMirror-focused [contenteditable]")
        tab.type("é🚢b\nc")
        self.expect_file("Ferry.md", "# Ferry\r\nmixed é🚢aé🚢b\nc\nends\0\rhere\n")

    def test_an_input_method_is_not_disturbed(self):
        self.serve({"Ferry.md": FERRY})
        tab = self.open("Ferry")
        self.type_after(tab, "Leaves at nine", "")
        tab.send("Input.imeSetComposition", text="ふ", selectionStart=1, selectionEnd=1)
        self.expect_in_file("Ferry.md", "nineふ")
        self.repl("replace", "Ferry", "The ferry", "-n", "Ferry.md")
        tab.send("Input.imeSetComposition", text="ふね", selectionStart=2, selectionEnd=2)
        self.expect_in_file("Ferry.md", "nineふね")
        tab.send("Input.insertText", text="船")
        text = FERRY.replace("Ferry", "The ferry").replace("nine", "nine船")
        self.expect_text(tab, text)
        self.expect_file("Ferry.md", text)

    def test_undo_goes_on_through_the_history_of_one_note(self):
        self.serve({"Ferry.md": FERRY, "Other.md": "x\n"})
        self.repl("replace", "nine", "ten", "-n", "Ferry")
        self.repl("append", "And boots", "--where", "in:/")
        self.write("Ferry.md", self.read("Ferry.md").replace("north", "south"))
        tab, last = self.open("Ferry"), self.read("Ferry.md")
        self.type_after(tab, "south pier", "s")
        for _ in range(4):
            tab.press("Control+z")
        tab.find(".toasts", "Nothing more to undo")
        self.expect_file("Ferry.md", FERRY.replace("north", "south"))
        self.assertIn("And boots", self.read("Other.md"))
        for _ in range(3):
            tab.press("Control+Shift+z")
        self.expect_file("Ferry.md", last.replace("pier", "piers"))

    def test_undo_takes_my_typing_first_and_leaves_other_authors_and_renames(self):
        self.serve({"Ferry.md": FERRY + "\n[[Map]]\n", "Map.md": "# Map\n"})
        tab = self.open("Ferry")
        self.type_after(tab, "Leaves at nine", "!")
        self.expect_in_file("Ferry.md", "nine!")
        self.repl("replace", "north", "south", "-n", "Ferry")
        self.repl("replace", "coat", "hat", "-n", "Ferry", "--by", "robot")
        self.repl("rename", "Chart", "-n", "Map")
        text = FERRY.replace("coat", "hat") + "\n[[Chart]]\n"
        self.expect_text(tab, text.replace("north", "south").replace("nine", "nine!"))
        tab.press("Control+z")
        self.expect_file("Ferry.md", text.replace("north", "south"))
        tab.press("Control+z")
        tab.find(".toasts", "Took back: Replace")
        tab.press("Control+z")
        tab.find(".toasts", "Nothing more to undo")
        self.expect_file("Ferry.md", text)

    def test_undo_goes_further_back_after_a_reload(self):
        self.serve({"Ferry.md": FERRY})
        self.repl("replace", "nine", "ten", "-n", "Ferry")
        self.repl("replace", "north", "south", "-n", "Ferry")
        tab = self.open("Ferry")
        self.type_after(tab, "Bring a coat", "s")
        self.expect_in_file("Ferry.md", "coats")
        for text in [FERRY.replace("nine", "ten").replace("north", "south"), FERRY.replace("nine", "ten"), FERRY]:
            tab.press("Control+z")
            self.expect_file("Ferry.md", text)
            tab.find(".status", "Saved")
            tab.reload()
            tab.find(".CodeMirror-focused .CodeMirror-line", "Ferry")

    def test_a_refused_draft_holds_up_no_other_note_and_can_be_a_new_one(self):
        original = "---\nx: 1\n---\n# Old\n\nПривет\n".encode("cp1251")
        self.serve({"Sea/Old.md": original, "Ferry.md": FERRY})
        tab = self.open("Old")
        self.type_after(tab, "# Old", " ж")
        tab.find(".trouble", "only in this browser")
        tab.activate(".notes a strong", "Ferry")
        tab.find(".facts button", "Tag")
        tab.find(".CodeMirror-focused .CodeMirror-line", "Ferry")
        self.choose(tab, "Control+k", "pin")
        self.expect_in_file("Ferry.md", "pinned: true")
        tab.activate(".trouble button", "Save as a new note")
        self.expect_in_file("Sea/Old ж.md", "x: 1\n")
        self.assertEqual(self.read("Sea/Old ж.md").count("# Old"), 1)
        self.assertEqual((self.document / "Sea/Old.md").read_bytes(), original)

    def test_bold_and_italic_add_up_and_show_in_the_checklist(self):
        self.serve({"Bag.md": "# Bag\n\n## Food\n\n- [ ] one\n"})
        tab = self.open("Bag")
        tab.run(f"{EDITOR}.setSelection({{line: 4, ch: 6}}, {{line: 4, ch: 9}})")
        for keys, text in [("Control+b", "**one**"), ("Control+i", "***one***"), ("Control+b", "*one*")]:
            tab.press(keys)
            self.expect_in_file("Bag.md", f" {text}\n")
        tab.press("Alt+3")
        tab.find(".items h2", "Food")
        tab.find(".items em", "one")

    def test_a_stale_box_never_ticks_another_item_of_the_same_text(self):
        self.serve({"Bag.md": "# Bag\n\n- [ ] milk\n- [ ] tea\n- [ ] milk\n"})
        tab = self.open("Bag")
        tab.press("Alt+3")
        tab.find(".items label", "tea")
        tab.run("void (window.stale = document.querySelector('.items input'))")
        self.write("Bag.md", "# Bag\n\n- [ ] tea\n- [ ] milk\n")
        tab.run("stale.checked = true; stale.dispatchEvent(new Event('change'))")
        tab.find(".toasts", "changed meanwhile")
        self.assertNotIn("[x]", self.read("Bag.md"))

    def test_the_past_shows_in_the_text_and_can_be_taken_back(self):
        self.serve({"Ferry.md": FERRY, "Gone.md": "# Gone\nnorth wind\n"})
        self.repl("replace", "nine", "ten", "-n", "Ferry", "--by", "editor")
        self.repl("replace", "north ", "", "-n", "Ferry")
        self.repl("replace", "coat", "hat", "-n", "Ferry", "--by", "robot")
        self.repl("delete", "Gone")
        tab = self.open("Ferry")
        tab.press("Alt+4")
        tab.find(".versions ins", "hat")
        tab.wait("document.activeElement.type === 'range'")
        tab.press("Home")
        tab.find(".caption", "Before its history")
        self.assertEqual(tab.run("document.querySelector('.versions').textContent"), FERRY)
        tab.press("ArrowRight")
        tab.find(".versions del", "nine")
        tab.find(".versions", "north pier")
        tab.press("Alt+1")
        tab.find(".CodeMirror-focused")
        tab.press("Alt+a")
        tab.find(".CodeMirror [title^=editor]", "ten")
        self.type_after(tab, "Leaves at ten", "")
        tab.press("Alt+z")
        tab.activate("dialog button", "Take back")
        self.expect_file("Ferry.md", FERRY.replace("north ", "").replace("coat", "hat"))
        tab.activate("aside nav a", "Activity")
        self.select(tab, "Author", "robot")
        tab.activate("button", "Take back all by robot")
        tab.find("dialog ins", "coat")
        tab.activate("dialog button", "Take back")
        self.expect_file("Ferry.md", FERRY.replace("north ", ""))
        tab.press("Control+Shift+f")
        tab.type("north")
        tab.find(".end", "No note has that now")
        tab.activate("button", "Search deleted text")
        tab.activate("aside button", "Bring back…")
        tab.activate("dialog button", "Take back")
        self.expect_file("Ferry.md", FERRY)
        tab.activate("aside button[data-key='Gone.md']")
        self.expect_file("Gone.md", "# Gone\nnorth wind\n")

    def test_notes_are_made_linked_and_filed_from_the_keyboard(self):
        self.serve({"Trips/Ferry.md": FERRY + "\n#harbour\n"})
        tab = self.open()
        self.choose(tab, "Alt+n", "Plan")
        tab.find(".CodeMirror-focused", "Plan")
        tab.type("See [[fer")
        tab.find(".CodeMirror-hint-active", "Ferry")
        tab.type("\n #harb")
        tab.find(".CodeMirror-hint-active", "#harbour")
        tab.type("\n ")
        tab.run(f"""(clipboardData => {{
          clipboardData.items.add(new File([new Uint8Array({list(DOT)})], "dot.gif"));
          {EDITOR}.getInputField().dispatchEvent(new ClipboardEvent("paste", {{clipboardData, bubbles: true, cancelable: true}}));
        }})(new DataTransfer())""")
        self.expect_in_file("Plan.md", "See [[Ferry]] #harbour ![dot.gif](attachments/dot.gif)")
        tab.wait("document.querySelector('.writing img').naturalWidth === 1")
        tab.click(".cm-wiki", modifiers=MODIFIERS["Control"])
        tab.find(".facts nav", "Plan")
        self.choose(tab, "F2", "Boat")
        self.expect_in_file("Plan.md", "[[Boat]]")
        tab.find(".binding h1", "Boat")
        self.choose(tab, "Control+k", "pin")
        self.expect_in_file("Trips/Boat.md", "pinned: true")
        self.choose(tab, "Control+k", "move to")
        tab.find("dialog[aria-label='Move to a folder']")
        tab.type("Sea\n")
        tab.find(".binding h1", "Sea / Boat")
        self.choose(tab, "Control+p", "pla")
        tab.find(".binding h1", "Plan")
        tab.reload()
        tab.find(".CodeMirror-focused", "Plan")
        self.choose(tab, "Control+k", "delete the")
        self.expect_file("Plan.md", "")
        tab.activate(".toasts button", "Undo")
        tab.find(".CodeMirror", "[[Boat]]")

    def test_items_are_ticked_dragged_and_listed_by_date(self):
        self.serve({"Bag.md": "# Bag\n\n- [ ] socks due:2999-01-01\n- [ ] map due:2001-01-01\n- [ ] tent\n"})
        tab = self.open("Bag")
        tab.click(".cm-formatting-task")
        self.expect_in_file("Bag.md", "- [x] tent")
        tab.press("Alt+3")
        start, end = tab.find(".items button", "tent"), tab.find(".items button", "socks")
        tab.mouse("Pressed", start)
        tab.mouse("Moved", end)
        tab.mouse("Released", end)
        self.expect_in_file("Bag.md", "- [x] tent\n- [ ] socks")
        tab.activate("aside nav a", "Tasks")
        tab.activate(".overdue label", "map")
        self.expect_in_file("Bag.md", "- [x] map")

    def test_bookmarks_are_added_and_archived_as_one_step(self):
        self.serve({"Tides.md": "---\nurl: https://example.com/tides\n---\n# Tides\n\n![](dot.gif)\n", "dot.gif": DOT})
        tab = self.open()
        tab.activate("aside nav a", "Bookmarks")
        tab.wait("document.querySelector('.shelf img').naturalWidth === 1")
        tab.click(".adding input")
        tab.type(f"http://{self.host}/\n")
        tab.find(".selection", "2 bookmarks")
        tab.activate("button", "Select all")
        tab.activate(".selection button", "Archive")
        tab.find(".nothing", "No bookmarks")
        self.repl("undo")
        tab.find(".selection", "2 bookmarks")

    def test_a_notes_text_never_runs_in_any_view(self):
        markup = '<img src=x onerror="window.ran=1"> <script>window.ran=1</script> [a](javascript:window.ran=1)'
        self.serve({"B.md": f"---\nurl: javascript:window.ran=1\n---\n# B {markup}\n\n$\\vec x$ [[C]]\n", "C.md": "# C\n"})
        self.repl("add", markup, "-n", "B.md", "--by", "<b>")
        tab = self.open("<script>")
        tab.press("Alt+2")
        tab.wait("document.querySelector('.sheet').shadowRoot.querySelector('.katex') !== null")
        links = tab.run("[...document.querySelector('.sheet').shadowRoot.querySelectorAll('a')].map(link => link.hash)")
        self.assertEqual(links, ["#note=C.md&mode=read"])
        for keys, selector in [("Alt+3", ".items"), ("Alt+4", ".versions")]:
            tab.press(keys)
            tab.find(selector, "<script>")
        for view, text in [("Tasks", "<script>"), ("Bookmarks", "javascript:"), ("Activity", "<b>")]:
            tab.activate("aside nav a", view)
            tab.find(".board", text)
            self.assertFalse(tab.run("window.ran || document.querySelectorAll('[href^=javascript], body script').length"))


if __name__ == "__main__":
    unittest.main()
