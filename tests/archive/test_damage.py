"""What is shown of a damaged archive, and what an admin can do about it."""

import pytest
from sqlalchemy import delete, insert, select, text, update

from referee.archive.chain.entries import LINKS, Chain, sha256
from referee.archive.rebuild import rebuild
from referee.archive.storage.schema import DERIVED, bodies, entries, match_players, matches
from tests.archive.test_audit import audit, edit
from tests.archive.test_club import WHY, table
from tests.archive.test_store import URL, store
from tests.support import one_hand


@pytest.fixture
def ids(archive):
    """Entries 1 and 2 store matches, 3 voids the first, and 4 and 5 store two more."""
    stored = [store(archive, one_hand(seed)).json["id"] for seed in range(2)]
    archive.post(f"{URL}/{stored[0]}/void", json=WHY)
    return stored + [store(archive, one_hand(seed)).json["id"] for seed in range(2, 4)]


def damage(client, ids):
    return [client.post(f"{URL}/{match}/audit").json.get("damage") for match in ids]


def counting(client):
    return table(client)[0][1]


def test_no_match_passes_while_an_entry_is_missing_and_no_neighbour_is_blamed(archive, database, ids):
    removed = (delete(each).where(each.c.seq == 3) for each in (entries, bodies))
    unvoided = update(matches).values(void=False, verified=True), update(match_players).values(counts=True)
    edit(database, *removed, *unvoided)
    assert damage(archive, ids) == ["after", "after", "before", "before"]
    for match in ids:
        found, page = archive.post(f"{URL}/{match}/audit").json, archive.get(f"/matches/{match}").text
        assert (found["ok"], [(each["code"], each["id"]) for each in found["problems"]]) == (
            False,
            [("entries_missing", None)],
        )
        assert ("✓ Audited" in page, "fails its audit" in page, "from 3 to 3" in page) == (False, False, True)
    assert "may be wrong" in archive.get("/standings").text


def unvoid(database):
    edit(database, *(delete(each).where(each.c.seq == 3) for each in (entries, bodies)))


def unvoid_with_its_rows(database):
    unvoid(database)
    edit(database, update(matches).values(void=False, verified=True), update(match_players).values(counts=True))


def rewrite_a_score(database):
    with database.quick_read() as connection:
        entry, _hash, salt, body = connection.execute(LINKS.where(entries.c.seq == 1)).one()
    forged = body.replace(b'"totals":{"An":', b'"totals":{"An":9')
    entry = entry.replace(sha256(salt + body), sha256(salt + forged))
    edit(
        database,
        update(bodies).where(bodies.c.seq == 1).values(body=forged),
        update(entries).where(entries.c.seq == 1).values(entry=entry, hash=sha256(entry.encode())),
    )


@pytest.mark.parametrize("tamper", [unvoid, unvoid_with_its_rows, rewrite_a_score])
def test_what_fails_its_audit_is_never_shown_as_good_nor_signed(archive, database, ids, tamper):
    match, shared = f"{URL}/{ids[0]}", archive.post(f"{URL}/{ids[0]}/share").json["url"]
    receipt = archive.get(f"{match}/receipt").data
    tamper(database)
    formats = (f"{page}?format={each}" for page in (shared, f"/matches/{ids[0]}") for each in ("receipt", "xlsx"))
    for address in (shared, f"{shared}?format=json", match, f"{match}/receipt", f"{match}/workbook", *formats):
        assert archive.get(address).status_code == 409, address
    assert archive.post(f"{match}/accept", json=WHY).status_code == 409
    for page in (archive.get(shared).text, archive.get(f"/matches/{ids[0]}").text):
        assert ">verified<" not in page and "verdict valid" not in page and "Check a receipt" in page
    assert "not borne out" in archive.post("/receipt", data=receipt, content_type="text/plain").json["html"]


def test_a_cut_tail_is_damage_after_every_match(archive, database, ids):
    edit(database, *(delete(each).where(each.c.seq == 5) for each in (entries, bodies, *DERIVED)))
    assert damage(archive, ids[:3]) == ["after"] * 3


def test_a_forged_entry_is_blamed_and_the_one_after_it_is_not(archive, database, ids):
    with database.quick_read() as connection:
        forged = connection.execute(LINKS.where(entries.c.seq == 4)).one().entry.replace("null", '"x"')
    edit(database, update(entries).where(entries.c.seq == 4).values(entry=forged, hash=sha256(forged.encode())))
    assert audit(archive) == [("chain_broken", 5, ids[2])]
    assert (damage(archive, ids[2:]), counting(archive)) == (["record", "before"], 2)


def test_a_void_filed_under_another_match_stays_found(archive, database, ids):
    unvoided = update(matches).values(void=False, verified=True), update(match_players).values(counts=True)
    edit(database, update(entries).where(entries.c.seq == 3).values(match_id="x"), *unvoided)
    assert ("entry_misplaced", 3, ids[0]) in audit(archive)
    assert ([damage(archive, ids[:1]) for _ in range(2)], counting(archive)) == ([["record"]] * 2, 3)


def test_a_match_that_fails_is_flagged_and_can_be_taken_out(archive, database, ids, run, database_url):
    match, url = f"{URL}/{ids[1]}", archive.post(f"{URL}/{ids[1]}/share").json["url"]
    edit(database, update(bodies).where(bodies.c.seq == 2).values(body=b"{}"))
    assert counting(archive) == 3
    assert run("audit", "--workers", 1, url=database_url).returncode == 1
    assert (counting(archive), archive.get("/v1/standings").json["damaged"]) == (2, 1)
    assert [item["damaged"] for item in archive.get(URL).json["items"]] == [False, False, True, False]
    assert (archive.delete(f"{match}/share").status_code, archive.get(url).status_code) == (200, 404)
    assert [archive.post(f"{match}/void", json=WHY).json["void"] for _ in range(2)] == [True, True]
    rebuilt = run("rebuild", url=database_url)
    assert (rebuilt.returncode, ids[1] in rebuilt.stdout) == (1, True)
    assert [(item["void"], item["damaged"]) for item in archive.get(URL).json["items"]][2] == (True, True)
    assert (counting(archive), "damaged" in archive.get("/v1/standings").json) == (2, False)
    assert store(archive, one_hand(1)).status_code == 201


def test_a_rebuild_mends_whatever_was_done_to_the_derived_rows(archive, database, ids, run, database_url):
    before = archive.get(URL).json, table(archive)
    with database.quick_read() as connection:
        row = dict(connection.execute(select(matches).limit(1)).mappings().one())
    edit(
        database,
        update(match_players).where(match_players.c.seq == 2).values(points=99),
        delete(matches).where(matches.c.seq == 4),
        insert(matches).values(row | {"seq": 99, "id": "forged"}),
    )
    assert len(audit(archive)) == 3
    assert run("rebuild", url=database_url).returncode == 0
    assert ((archive.get(URL).json, table(archive)), audit(archive)) == (before, [])


@pytest.mark.parametrize("junk", ["'{'", "'[]'", """'{"players":[1],"title":2,"played_at":3}'""", "x'ff'", "1.5", "''"])
def test_no_value_in_a_derived_row_takes_a_page_down(client, junk):
    match = store(client, one_hand(1, event="e")).json["id"]
    database = client.application.extensions["referee"].database
    for each in (matches, match_players):
        for column in set(each.c.keys()) - {"seq", "seat"}:
            edit(database, text(f"UPDATE {each.name} SET {column} = {junk}".replace(":", r"\:")))
            for page in ("/archive", "/archive?player=a&event=e", "/standings", "/players", URL, f"/matches/{match}"):
                assert client.get(page).status_code == 200, (column, page)
            with database.writing() as connection:
                rebuild(Chain(connection))
