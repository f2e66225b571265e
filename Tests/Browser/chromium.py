"""Drives headless Chromium through its DevTools pipe, with Python's own library alone."""
import base64
import fcntl
import json
import os
import select
import signal
import subprocess
import tempfile
import time

# Long enough for a machine that is very busy. Nothing waits this long unless it fails.
PATIENCE = int(os.environ.get("SCRAP_PATIENCE", 120))
KEYS = {"Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38,
        "ArrowRight": 39, "ArrowDown": 40, "F2": 113}
MODIFIERS = {"Alt": 1, "Control": 2, "Shift": 8}

# Finds the last visible element that matches, with a text or label if one is given.
FIND = """(selector, text) => [...document.querySelectorAll(selector)].findLast(element => element.checkVisibility()
  && (text === null || element.textContent.includes(text) || element.ariaLabel?.includes(text)))"""


def until(test, what):
    """Waits for a function to give something true, and returns that."""
    deadline = time.monotonic() + PATIENCE
    while not (value := test()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited in vain for {what() if callable(what) else what}")
        time.sleep(0.03)
    return value


class Browser:
    def __init__(self):
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        commands, self.commands = os.pipe()
        self.answers, answers = os.pipe()

        def move_pipes():
            for target, descriptor in enumerate([fcntl.fcntl(end, fcntl.F_DUPFD, 5) for end in (commands, answers)], 3):
                os.dup2(descriptor, target)

        self.process = subprocess.Popen(
            ["chromium", "--headless", "--no-sandbox", "--disable-gpu", "--remote-debugging-pipe", "--no-first-run",
             "--disable-background-networking", "--disable-component-update", "--disable-dev-shm-usage", "--no-proxy-server",
             "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-renderer-backgrounding",
             "--disable-background-timer-throttling", f"--user-data-dir={self.profile.name}", "about:blank"],
            preexec_fn=move_pipes, close_fds=False, start_new_session=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        os.close(commands)
        os.close(answers)
        self.count, self.unread = 0, b""
        # What the tabs have written to the console as errors, or thrown.
        self.errors = []

    def close(self):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.profile.cleanup()

    def post(self, method, session=None, **parameters):
        self.count += 1
        message = {"id": self.count, "method": method, "params": parameters, **({"sessionId": session} if session else {})}
        with open(self.commands, "wb", closefd=False) as pipe:
            pipe.write(json.dumps(message).encode() + b"\0")
        return self.count

    def send(self, method, session=None, **parameters):
        wanted = self.post(method, session, **parameters)
        while (message := self.read()).get("id") != wanted:
            self.hear(message.get("method"), message.get("params"), message.get("sessionId"))
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def read(self):
        while b"\0" not in self.unread:
            more = select.select([self.answers], [], [], PATIENCE)[0] and os.read(self.answers, 1 << 20)
            if not more:
                raise TimeoutError("Chromium does not answer")
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def hear(self, event, details, session):
        if event == "Runtime.exceptionThrown":
            self.errors.append(json.dumps(details["exceptionDetails"]))
        elif event == "Runtime.consoleAPICalled" and details["type"] == "error":
            self.errors.append(json.dumps(details["args"]))
        elif event == "Log.entryAdded" and details["entry"]["level"] == "error":
            self.errors.append(f"{details['entry']['text']} {details['entry'].get('url', '')}")
        elif event == "Page.javascriptDialogOpening":
            self.post("Page.handleJavaScriptDialog", session, accept=True)


class Tab:
    def __init__(self, browser, address):
        self.browser = browser
        self.target = browser.send("Target.createTarget", url="about:blank", newWindow=True)["targetId"]
        self.session = browser.send("Target.attachToTarget", targetId=self.target, flatten=True)["sessionId"]
        for domain in ("Runtime", "Log", "Page"):
            self.send(f"{domain}.enable")
        self.send("Emulation.setFocusEmulationEnabled", enabled=True)
        # A message must not go away before a slow test has seen it.
        self.send("Page.addScriptToEvaluateOnNewDocument",
                  source="{ const set = setTimeout; window.setTimeout = (job, delay) => set(job, delay > 5000 ? 1e7 : delay) }")
        self.resize(1200, 800)
        self.send("Page.navigate", url=address)

    def send(self, method, **parameters):
        return self.browser.send(method, self.session, **parameters)

    def close(self):
        self.browser.send("Target.closeTarget", targetId=self.target)

    def resize(self, width, height):
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)

    def reload(self):
        self.run("window.isOld = true")
        self.send("Page.reload")
        self.wait("!window.isOld")

    def run(self, script):
        answer = self.send("Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(f"{script}: {answer['exceptionDetails']}")
        return answer["result"].get("value")

    def wait(self, script):
        def attempt():
            try:
                return self.run(script)
            except RuntimeError:  # The page is still loading.
                return None
        return until(attempt, lambda: f"{script[-150:]}, in a page that says {self.run('document.body.innerText')[:1500]!r}")

    def find(self, selector, text=None):
        """Waits for an element, and returns its middle."""
        return self.wait(f"""(element => {{
          element.scrollIntoView({{block: "nearest"}});
          const box = element.getBoundingClientRect();
          return {{x: box.x + box.width / 2, y: box.y + box.height / 2}};
        }})(({FIND})({json.dumps(selector)}, {json.dumps(text)}))""")

    def mouse(self, kind, point, modifiers=0):
        self.send("Input.dispatchMouseEvent", type=f"mouse{kind}", button="left", clickCount=1, modifiers=modifiers, **point)

    def click(self, selector, text=None, modifiers=0):
        point = self.find(selector, text)
        self.mouse("Pressed", point, modifiers)
        self.mouse("Released", point, modifiers)

    def activate(self, selector, text=None):
        """Like click, for what may be drawn anew or move between the press and the release."""
        self.wait(f"(element => !element.disabled && !element.click())(({FIND})({json.dumps(selector)}, {json.dumps(text)}))")

    def press(self, keys):
        *held, key = keys.split("+")
        details = {"key": key, "windowsVirtualKeyCode": KEYS.get(key) or ord(key.upper()), "modifiers": sum(map(MODIFIERS.get, held))}
        self.send("Input.dispatchKeyEvent", type="keyDown", **details, **({"text": "\r"} if keys == "Enter" else {}))
        self.send("Input.dispatchKeyEvent", type="keyUp", **details)

    def type(self, text):
        for character in text:
            if character == "\n":
                self.press("Enter")
            elif character.isascii():
                self.send("Input.dispatchKeyEvent", type="keyDown", key=character, text=character)
            else:
                self.send("Input.insertText", text=character)

    def screenshot(self, path):
        with open(path, "wb") as file:
            file.write(base64.b64decode(self.send("Page.captureScreenshot")["data"]))
