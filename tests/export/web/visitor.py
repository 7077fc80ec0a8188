"""Someone who reads an exported page in a browser, and ways to check what they see."""

import base64
import io
import json
import re
import zlib

import numpy as np
from PIL import Image, ImageFilter

from gdviz.export.options import Options
from gdviz.export.web.scenes import picture_options
from gdviz.export.writing import still


class Visitor:
    def __init__(self, context, path):
        self.page, self.address = context.new_page(), path.as_uri()
        self.requests, self.complaints = [], []
        context.on("request", lambda request: self.requests.append(request.url))
        self.page.on("console", lambda message: self.complaints.append(message.text))
        self.page.on("pageerror", lambda error: self.complaints.append(str(error)))
        self.page.goto(self.address)

    def settle(self):
        self.page.wait_for_selector("main[aria-busy=false]")

    def press(self, *keys):
        self.settle()
        for key in keys:
            self.page.keyboard.press(key)

    def text(self, selector):
        self.settle()
        return self.page.inner_text(selector)

    @property
    def step(self):
        return int(re.search(r"\d+", self.text("#counter"))[0])

    def slide_to(self, place):
        """Move the key slider, and give the value that it then shows."""
        self.settle()
        self.page.fill("#slider", str(place))
        return float(self.text("#value").split()[-1])

    def picture(self, place, size):
        """One of the canvases, drawn at a size."""
        self.settle()
        canvas = self.page.locator("canvas").nth(place)
        canvas.evaluate(
            "(canvas, width) => { canvas.style.width = canvas.style.maxWidth = width + 'px';"
            "visualViewport.dispatchEvent(new Event('resize')); }",
            size[0],
        )
        self.settle()
        address = canvas.evaluate("canvas => canvas.toDataURL()")
        return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))

    def unlike_png(self, place, figure, document, step):
        """How many pixels of a canvas differ clearly from gdviz's own PNG of a step."""
        document = document.changed({"view.step": step})
        result = document.solve()
        options = picture_options(figure, document, result, Options())
        png = Image.open(io.BytesIO(still(document, result, options)))
        # The blur forgives the two programs' ways of smoothing edges and letters.
        seen, wanted = (
            np.asarray(image.convert("RGB").filter(ImageFilter.BoxBlur(3)), int)
            for image in (self.picture(place, options.size), png)
        )
        return int((np.abs(seen - wanted).max(axis=2) > 56).sum())


def tape_of(text):
    """A page's data, unpacked without the player."""
    packed = re.search(r'<script id="tape"[^>]*>([^<]*)<', text)[1]
    return [json.loads(line) for line in zlib.decompress(base64.b64decode(packed)).splitlines()]
