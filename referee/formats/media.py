"""Tells somebody who sends a photo or a document what it is, and what to send instead."""

import re

from referee.language import N_, _
from referee.problem import Problem, refusal

HEAD = 8192
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
WRITTEN = ("text/plain", "text/csv", "text/tab-separated-values", "text/markdown", XLSX)
# Text can open as some formats do (“BM…”, “MZ…”), so only what no typed note holds is looked at more closely.
_NOT_TYPED = re.compile(rb"[\x00-\x08]")
_TEXT_LIKE_DOCUMENTS = (b"%PDF-", b"{\\rtf")
_PICTURE = N_("This is a photo or a picture, and the referee reads only text. Type what it shows, or paste the text.")
_RECORDING = N_("This is a recording, and the referee reads only text. Type the moves that were played.")
_PDF = N_("This is a PDF file, and the referee reads only text. Open it, copy its text and paste that here.")
_DOCUMENT = N_(
    "This is a Word file or a document like one, and the referee reads only plain text. "
    "Open it, copy its text and paste that here."
)
_WORKBOOK = N_("This is a spreadsheet in a format that the referee does not read. Save it as xlsx, or paste its cells.")
_PACKED = N_("This is a packed file, such as a ZIP. Unpack it, and send the text or JSON file inside.")
_ADVICE = {
    "image": _PICTURE,
    "video": _RECORDING,
    "audio": _RECORDING,
    "pdf": _PDF,
    **dict.fromkeys(["doc", "docx", "odt", "rtf", "ppt", "pptx", "odp"], _DOCUMENT),
    **dict.fromkeys(["xls", "ods"], _WORKBOOK),
    **dict.fromkeys(["zip", "gz", "rar", "7z"], _PACKED),
}


def is_a_workbook(data: bytes) -> bool:
    """A ZIP file lists its parts' names unpacked. A Word file may hold a workbook, but only packed again."""
    return data.startswith(b"PK\x03\x04") and any(
        part in data for part in (b"xl/workbook.xml", b"xl/worksheets/", b"xl/_rels/", b"xl/theme/")
    )


def damaged_workbook() -> Problem:
    return refusal(_("This workbook is damaged or cut short. Open it and save it again, or paste its cells here."), 400)


def refuse_other_media(data: bytes) -> None:
    """The first `HEAD` bytes are enough."""
    if is_a_workbook(data) or not (data.startswith(_TEXT_LIKE_DOCUMENTS) or _NOT_TYPED.search(data, 0, 512)):
        return
    # Imported here because most input is text.
    import filetype

    kind = filetype.guess(data[:HEAD])
    if kind and kind.extension == "xlsx":
        raise damaged_workbook()
    if kind and (advice := _ADVICE.get(kind.extension) or _ADVICE.get(kind.mime.partition("/")[0])):
        raise refusal(_(advice), 415)
