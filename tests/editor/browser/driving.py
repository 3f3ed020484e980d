"""Uses the editor as a person does, and waits for what should follow."""

import io
import time
from base64 import b64encode

from PIL import Image

from previewing import LONGEST

DROP = """([x, y, name, data]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
  const options = { dataTransfer, clientX: x, clientY: y, bubbles: true, cancelable: true };
  document.elementFromPoint(x, y).dispatchEvent(new DragEvent("drop", options));
}"""
# Firefox's driver cannot drag with the mouse, so both browsers get the events.
DRAG = """([from, x, y]) => {
  const dataTransfer = new DataTransfer();
  const options = { dataTransfer, clientX: x, clientY: y, bubbles: true, cancelable: true };
  from.dispatchEvent(new DragEvent("dragstart", options));
  for (const type of ["dragover", "drop"]) {
    document.elementFromPoint(x, y).dispatchEvent(new DragEvent(type, options));
  }
}"""
PASTE = """(text) => {
  const event = new Event("paste", { bubbles: true, cancelable: true });
  event.clipboardData = new DataTransfer();
  event.clipboardData.setData("text/plain", text);
  document.activeElement.dispatchEvent(event);
}"""
SETTLED = """() => document.querySelector("#status")?.textContent
  .match(/^(Saved|Not saved yet)?$/)
  && !document.querySelector(".kept") && document.querySelector(".paper:not(.waiting) img")"""


def png():
    Image.new("RGB", (300, 300), "red").save(data := io.BytesIO(), "PNG")
    return data.getvalue()


class Editor:
    def __init__(self, page, client):
        self.page, self.client = page, client
        self.press, self.type = page.keyboard.press, page.keyboard.type

    @property
    def file(self):
        return self.client.workspace.game.session.file

    def until(self, condition):
        deadline = time.monotonic() + LONGEST
        while not (result := condition()):
            assert not (notices := self.page.locator(".notice").all_inner_texts()), notices
            assert time.monotonic() < deadline, self.file.read_text("utf-8")
            self.page.wait_for_timeout(30)
        return result

    def saved(self, text):
        """Wait until the file has some text, however it is indented."""
        self.until(lambda: " ".join(text.split()) in " ".join(self.file.read_text("utf-8").split()))

    def settle(self):
        self.until(lambda: self.page.evaluate(f"Boolean(({SETTLED})())"))

    def word(self, text):
        return self.page.locator(".paper:not(.waiting) .words > span", has_text=text).first

    def at(self, address):
        return self.page.locator(f'.paper:not(.waiting) [data-at="{address}"]').first

    def click(self, locator, **options):
        self.settle()
        locator.click(**options)

    def retype(self, locator, text):
        """Click a text and replace its words. With no locator, use the text that has opened."""
        if locator:
            self.click(locator)
        self.page.locator(".typed .cm-focused").wait_for()
        self.press("Control+a")
        self.type(text)

    def button(self, name, within="body"):
        return self.page.locator(within).get_by_role("button", name=name, exact=True).first

    def tool(self, name):
        self.button(name, "#tools").click()

    def point(self, locator, across=0.5, down=0.5):
        locator.scroll_into_view_if_needed()
        box = locator.bounding_box()
        return box["x"] + box["width"] * across, box["y"] + box["height"] * down

    def drop(self, locator, name, data):
        self.page.evaluate(DROP, [*self.point(locator), name, b64encode(data).decode()])

    def drag(self, source, target, down=0.5):
        self.page.evaluate(DRAG, [source.element_handle(), *self.point(target, down=down)])

    def paste(self, text):
        self.page.evaluate(PASTE, text)
