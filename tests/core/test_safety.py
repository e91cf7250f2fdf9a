import subprocess
import sys
from pathlib import Path

import pytest

from core import StorageError, Table


def names(table):
    return table.do("get names").data["value"]


def fill_the_disk(table):
    table._file._database.execute("PRAGMA max_page_count = 1")


def replace(table):
    other = table.path.with_name("synced")
    other.write_bytes(table._file.image())
    other.replace(table.path)


POSIX = pytest.mark.skipif(sys.platform == "win32", reason="Windows protects an open file")


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        (fill_the_disk, "the disk is full"),
        (lambda table: table.path.chmod(0o444), "read-only"),
        pytest.param(lambda table: table.path.unlink(), "moved or removed", marks=POSIX),
        pytest.param(replace, "replaced", marks=POSIX),
        pytest.param(lambda table: table.path.write_bytes(b""), "damaged", marks=POSIX),
    ],
)
def test_a_change_that_cannot_be_saved_is_refused_and_play_goes_on_elsewhere(table, tmp_path, mishap, cause):
    table.do("add Ann")
    mishap(table)
    reply = table.do(f"add {'Thug' * 12} x30")
    assert (reply.ok, reply.unsaved, cause in reply.text, names(table)) == (False, True, True, ["Ann"])
    assert table.save_elsewhere(tmp_path / "new.chronicle").ok
    assert table.do("add Bo").ok
    table.close()
    with Table(tmp_path / "new.chronicle") as again:
        assert names(again) == ["Ann", "Bo"]
        assert again.undo().ok
        assert cause == "damaged" or again.undo().ok


def test_saving_elsewhere_never_overwrites(table, tmp_path):
    (tmp_path / "taken").write_text("mine")
    assert "already exists" in table.save_elsewhere(tmp_path / "taken").text
    assert (tmp_path / "taken").read_text() == "mine"


def test_ten_backups_are_kept_and_a_spoiled_one_is_passed_over(table, tmp_path):
    for number in range(12):
        table.do(f"add Thug{number}")
        table.backup_job("after a fight")()
        table.backup_job("on opening")()
    found = table.backups()
    assert [backup.occasion for backup in found] == ["after a fight"] * 10
    table.close()
    for path in (table.path, found[0].path):
        path.write_bytes(path.read_bytes()[:5000])
    with pytest.raises(StorageError) as refusal:
        Table(table.path)
    Table.rescue(table.path, refusal.value).restore(tmp_path / "back.chronicle")
    with Table(tmp_path / "back.chronicle") as back:
        assert len(names(back)) == 11


def test_damage_deep_in_the_file_makes_no_backup_and_stops_writing(table):
    table.do("add Ann")
    table.close()
    whole = table.path.read_bytes()
    spoiled = whole[: 3 * 4096] + b"\xff" * 4096 + whole[4 * 4096 :]
    table.path.write_bytes(spoiled)
    with Table(table.path) as again:
        with pytest.raises(StorageError, match="damaged"):
            again.backup_job("on opening")()
        assert (again.backups(), again.do("add Bo").unsaved) == ([], True)
    assert table.path.read_bytes() == spoiled


def test_garbled_text_counts_as_damage(table):
    table.close()
    table.path.write_bytes(table.path.read_bytes().replace(b"First scene", b"First \xffcene"))
    with pytest.raises(StorageError, match="is damaged"):
        Table(table.path)


def test_a_killed_program_loses_nothing():
    script = Path(__file__).parents[2] / "packaging" / "kill_test.py"
    run = subprocess.run([sys.executable, script, "8"], capture_output=True, text=True)
    assert run.stdout.startswith("8 kills"), run.stderr
