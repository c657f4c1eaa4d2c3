"""Starts Chromium or WebKit under Selenium, and gives the tests short ways to ask it things."""
import json
import os
import shutil
import tempfile
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import JavascriptException
from selenium.webdriver.chrome.service import Service as ChromeService
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

PATIENCE_S = 120


def program(name):
    """Given a driver's whole path, Selenium never tries to download one."""
    path = shutil.which(name)
    if path is None:
        raise FileNotFoundError(f"no such program: {name}")
    return path


class Browser:
    """A subclass sets `driver`, and has resize(width, height) for the page's own area."""

    def close(self):
        self.driver.quit()

    def open(self, url, width=1200, height=800):
        """In a new window, with a history of its own. The first window keeps the session alive."""
        driver = self.driver
        if driver.current_window_handle != self.first_window:
            driver.close()
            driver.switch_to.window(self.first_window)
        driver.switch_to.new_window("window")
        self.resize(width, height)
        driver.get(url)

    def value(self, script):
        return self.driver.execute_script(f"return {script}")

    def wait(self, condition):
        """A script may fail while it runs between two documents."""
        waiting = WebDriverWait(self.driver, PATIENCE_S, poll_frequency=0.02,
                                ignored_exceptions=[JavascriptException])
        waiting.until(lambda _: self.value(condition), f"never true: {condition}")

    def each(self, selector, script):
        """The script's value for each element that matches, which it calls `it`."""
        return self.value(f"[...document.querySelectorAll({json.dumps(selector)})]"
                          f".map((it) => {script})")

    def one(self, selector, script="it.textContent"):
        values = self.each(selector, script)
        if len(values) != 1:
            raise LookupError(f"{len(values)} elements match {selector}")
        return values[0]

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def click(self, selector):
        self.find(selector).click()

    def press(self, keys):
        webdriver.ActionChains(self.driver).send_keys(keys).perform()


class Chromium(Browser):
    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = program(os.environ.get("CHROMIUM") or "chromium")
        for flag in ("--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                     "--disable-background-networking", "--disable-component-update",
                     "--disable-sync"):
            options.add_argument(flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")  # as root it will not start otherwise
        options.set_capability("goog:loggingPrefs", {"performance": "ALL"})
        self.driver = webdriver.Chrome(service=ChromeService(program("chromedriver")),
                                       options=options)
        self.first_window = self.driver.current_window_handle

    def devtools(self, method, **params):
        return self.driver.execute_cdp_cmd(method, params)

    def resize(self, width, height=800):
        """A window cannot be as narrow as a phone."""
        self.devtools("Emulation.setDeviceMetricsOverride", width=width, height=height,
                      deviceScaleFactor=1, mobile=False)
        self.wait(f"innerWidth == {width} && innerHeight == {height}")

    def requests(self):
        """The addresses that this window has asked for."""
        window = self.driver.current_window_handle
        entries = [json.loads(entry["message"]) for entry in self.driver.get_log("performance")]
        events = [entry["message"] for entry in entries if entry["webview"] == window]
        return [event["params"]["request"]["url"] for event in events
                if event["method"] == "Network.requestWillBeSent"]


class WebKit(Browser):
    """The driver knows where its MiniBrowser is, and starts it with --automation."""

    def __init__(self):
        # With its usual padding, the toolbar keeps the window wider than a phone.
        self.config = tempfile.TemporaryDirectory()
        styles = Path(self.config.name, "gtk-3.0", "gtk.css")
        styles.parent.mkdir()
        styles.write_text("* { min-width: 0; margin: 0; padding: 0; }")
        self.service = WebKitService(program("WebKitWebDriver"),
                                     env={**os.environ, "XDG_CONFIG_HOME": self.config.name})
        self.service.start()
        options = webdriver.WebKitGTKOptions()
        options.capabilities.pop("platform", None)  # Selenium 4.8 sets it, and then warns of it
        self.driver = webdriver.Remote(self.service.service_url, options=options)
        self.first_window = self.driver.current_window_handle

    def close(self):
        super().close()
        self.service.stop()
        self.config.cleanup()

    def resize(self, width, height=800):
        frame = self.value("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_size(width + frame[0], height + frame[1])
        self.wait(f"innerWidth == {width} && innerHeight == {height}")
