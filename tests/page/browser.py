"""Drives headless Chromium over its DevTools pipe. It waits for conditions, never for a time."""
import json
import os
import select
import subprocess
import time

PATIENCE_S = 120
KEY_CODES = {"Enter": 13, "Escape": 27, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowRight": 39}


class BrowserError(Exception):
    pass


class Browser:
    def __init__(self, folder):
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                 "--disable-background-networking", "--disable-component-update", "--disable-sync",
                 "--remote-debugging-pipe", f"--user-data-dir={folder}/profile"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")  # as root it will not start otherwise
        self.log = folder / "browser.log"
        # Chromium reads commands from descriptor 3, and answers on 4.
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "sh",
                   os.environ.get("CHROMIUM", "chromium"), *flags]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                            stderr=log, bufsize=0)
        self.unread = b""
        self.events = []
        self.last_id = 0
        self.session = self.tab = None

    def close(self):
        self.process.stdin.close()  # it exits when its pipe ends
        self.process.wait(PATIENCE_S)
        self.process.stdout.close()

    def receive(self):
        while b"\0" not in self.unread:
            ready = select.select([self.process.stdout], [], [], PATIENCE_S)[0]
            chunk = self.process.stdout.read(1 << 20) if ready else b""
            if not chunk:
                raise TimeoutError(f"the browser does not answer:\n{self.log.read_text()}")
            self.unread += chunk
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def call(self, method, **params):
        self.last_id += 1
        request = {"id": self.last_id, "method": method, "params": params}
        if not method.startswith("Target."):
            request["sessionId"] = self.session
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while (message := self.receive()).get("id") != self.last_id:
            self.events.append(message)
        if "error" in message:
            raise BrowserError(f"{method}: {message['error']}")
        return message["result"]

    def seen(self, method):
        """The events of this kind that the tab has sent."""
        return [event["params"] for event in self.events
                if event.get("method") == method and event.get("sessionId") == self.session]

    def open(self, url, width=1200, height=800):
        """In a new tab, with a history of its own."""
        old_tab = self.tab
        self.tab = self.call("Target.createTarget", url="about:blank")["targetId"]
        if old_tab is not None:
            self.call("Target.closeTarget", targetId=old_tab)
        self.session = self.call("Target.attachToTarget", targetId=self.tab,
                                 flatten=True)["sessionId"]
        for domain in ("Page", "Runtime", "Network"):
            self.call(f"{domain}.enable")
        self.resize(width, height)
        self.visit(url)

    def resize(self, width, height=800):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=False)

    def visit(self, url):
        self.call("Page.navigate", url=url)
        self.wait(f"location.href == {json.dumps(url)} && document.readyState == 'complete'")

    def reload(self):
        self.value("window.isOld = true")
        self.call("Page.reload")
        self.wait("!window.isOld && document.readyState == 'complete'")

    def go(self, steps):
        """Back is -1, and Forward is 1. The caller waits for what it expects."""
        history = self.call("Page.getNavigationHistory")
        entry = history["entries"][history["currentIndex"] + steps]
        self.call("Page.navigateToHistoryEntry", entryId=entry["id"])

    def value(self, script):
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        if "exceptionDetails" in answer:
            raise BrowserError(f"{script}: {answer['result']['description']}")
        return answer["result"].get("value")

    def wait(self, condition):
        deadline = time.monotonic() + PATIENCE_S
        while time.monotonic() < deadline:
            try:
                if self.value(condition):
                    return
            except BrowserError:
                pass  # between two documents
            time.sleep(0.02)
        raise TimeoutError(f"never true: {condition}")

    def each(self, selector, script):
        """The script's value for each element that matches, which it calls `it`."""
        return self.value(f"[...document.querySelectorAll({json.dumps(selector)})]"
                          f".map((it) => {script})")

    def one(self, selector, script="it.textContent"):
        values = self.each(selector, script)
        if len(values) != 1:
            raise BrowserError(f"{len(values)} elements match {selector}")
        return values[0]

    def click(self, selector):
        self.one(selector, "it.click()")

    def press(self, key):
        for kind in ("keyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=kind, key=key,
                      windowsVirtualKeyCode=KEY_CODES[key], text="\r" if key == "Enter" else "")
