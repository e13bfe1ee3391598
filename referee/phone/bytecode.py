"""Run by Pyodide while the app is built, since bytecode suits only the Python that made it."""

import gzip
import importlib.util
import io
import marshal
import zipfile
from pathlib import Path

# The flags of a file that is never compared with its source, and room for that source's hash.
_UNCHECKED = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
_UNUSED = {
    *("_pydatetime", "_pyio", "_pyrepl", "doctest", "ftplib", "imaplib", "mailbox", "multiprocessing", "optparse"),
    *("pdb", "pickletools", "pydoc", "smtplib", "unittest", "wsgiref", "xmlrpc"),
}


def compiled(source: Path) -> bytes:
    """An archive that is compressed as a whole, which is a fifth smaller than file by file."""
    with zipfile.ZipFile(source) as sources, zipfile.ZipFile(written := io.BytesIO(), "w") as archive:
        for name in sorted(name for name in sources.namelist() if Path(Path(name).parts[0]).stem not in _UNUSED):
            data, is_python = sources.read(name), name.endswith(".py")
            if is_python:
                data = _UNCHECKED + marshal.dumps(compile(data, name, "exec", dont_inherit=True, optimize=2))
            archive.writestr(zipfile.ZipInfo(name + "c" * is_python), data)
    return gzip.compress(written.getvalue(), mtime=0)


if __name__ == "__main__":
    for each in Path("/sources").glob("*.zip"):
        # Not .gz, which some hosts would have the browser unpack.
        Path("/compiled", f"{each.stem}.bin").write_bytes(compiled(each))
