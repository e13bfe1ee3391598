"""Uses an installed copy, away from the checkout, wherever it needs a packaged file."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import referee
from referee.settings import Settings
from referee.web.served import create_app

assert not Path(referee.__file__).is_relative_to(Path(__file__).parents[1] / "referee"), referee.__file__
NOTE = "Rules: standard, target=7\nPlayers: An, Bình\nAn: 9♦\nBình: 9♣"
assert "của Bình" in referee.check(NOTE).to_dict("vi")["findings"][0]["message"]
assert referee.ask("tứ quý chặt được heo không?").answer == "yes"
with tempfile.TemporaryDirectory() as folder:
    url = os.environ["REFEREE_DATABASE_URL"] = f"sqlite:///{folder}/archive.db"
    subprocess.run([Path(sys.executable).with_name("referee"), "import", "-"], input=NOTE.encode(), check=True)
    client = create_app(Settings(url)).test_client()
    match = client.get("/v1/matches").json["items"][0]["id"]
    for path in ("/", "/static/check.js", "/docs", "/docs/docs.js", "/v1/schemas/log", f"/matches/{match}"):
        assert client.get(path).status_code == 200, path
