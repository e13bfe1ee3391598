"""The file of signing keys: a JSON Web Key Set whose last key signs. The earlier ones check earlier receipts."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Final, NamedTuple

import msgspec
from joserfc.errors import JoseError
from joserfc.jwk import OKPKey

from referee.archive.storage.database import Database, data_folder
from referee.formats.json_text import parse_json
from referee.formats.text import decode
from referee.language import _
from referee.problem import Problem, refusal

ALGORITHM = "EdDSA"
_CURVE: Final = "Ed25519"


def _key(item: Any) -> OKPKey | None:
    """None for a key of another kind."""
    if item["kty"] != "OKP" or item["crv"] != _CURVE:
        return None
    return OKPKey.import_key(item | {"alg": ALGORITHM} if item.get("alg") == _CURVE else item)


def read_keys(data: bytes, needs_all: bool = False) -> list[OKPKey]:
    """Keys of other kinds, and incomplete ones, are passed over, as RFC 7517 asks."""
    document = parse_json(decode(data))
    listed = document.get("keys") if isinstance(document, dict) else None
    if not isinstance(listed, list):
        raise refusal(_("This is not a file of keys: it has no list called “keys”."))
    keys, damaged = list[OKPKey](), []
    for index, item in enumerate(listed):
        try:
            keys += filter(None, [_key(item)])
        except (JoseError, ValueError, KeyError, TypeError):
            damaged.append(index)
    if damaged and (needs_all or not keys):
        raise refusal(_("This key is damaged."), at=f"/keys/{damaged[0]}")
    if not keys:
        raise refusal(_("There is no Ed25519 key in this file."), at="/keys")
    return keys


def _new_key() -> OKPKey:
    return OKPKey.generate_key(_CURVE, {"use": "sig", "alg": ALGORITHM}, auto_kid=True)


class SigningKeys(NamedTuple):
    """The file is read at each use, so that every server that shares it follows a rotation at once."""

    path: Path

    @classmethod
    def of(cls, setting: str, database: Database) -> "SigningKeys":
        if setting:
            return cls(Path(setting).expanduser())
        folder = Path(str(database.url.database)).parent if database.is_sqlite else data_folder()
        return cls(folder / "signing-keys.json")

    def current(self) -> OKPKey:
        return self.keys()[-1]

    def public(self) -> dict[str, Any]:
        return {"keys": [key.as_dict(private=False) for key in self.keys()]}

    def whole(self) -> list[Any]:
        return [key.as_dict(private=key.is_private) for key in self.keys()]

    def take_up(self, keys: list[Any]) -> None:
        """A backup's keys, the last of which signs from now on. Any others that the file has stay in it."""
        ids = {key["kid"] for key in keys}
        others = [key for key in self.whole() if key["kid"] not in ids] if self.path.exists() else []
        with self._explained():
            self._write([*others, *keys], os.replace)

    def rotate(self) -> None:
        retired = self.public()["keys"]
        with self._explained():
            self._write([*retired, _new_key().as_dict(private=True)], os.replace)

    def keys(self) -> list[OKPKey]:
        with self._explained():
            if not self.path.exists():
                # A link fails where the file exists, so servers that start together end with one key.
                with suppress(FileExistsError):
                    self._write([_new_key().as_dict(private=True)], os.link)
            keys = read_keys(self.path.read_bytes(), needs_all=True)
            if os.name == "posix" and self.path.stat().st_mode & 0o077:
                raise refusal(_("Others can read it. Give it mode 600."))
            if not keys[-1].is_private:
                raise refusal(_("Its last key has no private half."))
            if any(key.kid != OKPKey(key.raw_value, key.raw_value).thumbprint() for key in keys):
                raise refusal(_("A key in it does not match its id."))
            return keys

    def _write(self, keys: list[Any], put: Callable[[Path, Path], None]) -> None:
        target = self.path.resolve()
        descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=target.name)
        try:
            with open(descriptor, "wb") as file:
                file.write(msgspec.json.format(msgspec.json.encode({"keys": keys})))
                file.flush()
                os.fsync(descriptor)
            put(Path(name), target)
        finally:
            Path(name).unlink(missing_ok=True)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Anyone may ask for the public keys, so the message leaves out where the file is."""
        try:
            yield
        except (OSError, Problem) as error:
            reason = f"{error.strerror}." if isinstance(error, OSError) else error
            raise refusal(_("The file of signing keys cannot be used. {reason}", reason=reason), 503) from None
