"""Reads QR codes as a phone's camera would."""

import re

import zxingcpp

_SCALE = 4


def scan(grey, width):
    """`grey` has a byte for each pixel. A row of a QR code can happen to read as a bar code."""
    image = memoryview(bytes(grey)).cast("B", (len(grey) // width, width))
    (code,) = zxingcpp.read_barcodes(image, formats=zxingcpp.BarcodeFormat.QRCode)
    return code.text


def scan_blocks(printed):
    lines = re.findall(r"^[█▀▄ ]{20,}$", printed, re.MULTILINE)
    rows = [[255 * (block in light) for block in line] for line in lines for light in ("█▀", "█▄")]
    pixels = [pixel for row in rows for _ in range(_SCALE) for pixel in row for _ in range(_SCALE)]
    return scan(pixels, _SCALE * len(lines[0]))


def scan_page(page):
    """The code in the page's dialog, from its pixels as drawn."""
    draw = """async (image) => {
      await image.decode();
      const pen = Object.assign(document.createElement("canvas"), { width: 300, height: 300 }).getContext("2d");
      pen.drawImage(image, 0, 0, 300, 300);
      return [...pen.getImageData(0, 0, 300, 300).data.filter((_, index) => index % 4 === 0)];
    }"""
    code = page.get_by_role("img", name="A QR code")
    code.wait_for()
    return scan(code.evaluate(draw), 300)
