"""The `REFEREE_*` environment variables."""

import os
from dataclasses import dataclass, fields


@dataclass(frozen=True)
class Settings:
    """Each is read from the variable of its name in capitals. An empty `database_url` is the user's SQLite file."""

    database_url: str = ""
    rate_limit: str = "6000/minute"
    rate_limit_storage: str = "memory://"
    cors_origins: str = ""
    proxies: str = "0"
    log_level: str = "info"
    client_seconds: str = "30"
    open_tables: str = "1000"
    table_idle_days: str = "7"
    signing_keys: str = ""

    @classmethod
    def from_environment(cls) -> "Settings":
        given = {field.name: os.environ.get(f"REFEREE_{field.name.upper()}") for field in fields(cls)}
        return cls(**{name: value.strip() for name, value in given.items() if value})

    @property
    def origins(self) -> list[str]:
        return [origin.rstrip("/") for origin in self.cors_origins.replace(",", " ").split()]
