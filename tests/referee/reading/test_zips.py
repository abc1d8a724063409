import json
import warnings
from unicodedata import normalize
from zipfile import ZipFile, ZipInfo

import pytest

import referee
from referee.reading.files import sources

PACK = json.dumps({"extends": "stand-in-1"})


class MacMember(ZipInfo):
    def _encodeFilenameFlags(self):  # noqa: N802
        return normalize("NFD", self.filename).encode(), 0


def zipped(folder, *members):
    with warnings.catch_warnings(action="ignore"), ZipFile(folder / "a.zip", "w") as archive:
        for name, text in members:
            archive.writestr(MacMember(name), text)
    return str(folder / "a.zip")


def game(pack="stand-in-1", **more):
    return json.dumps({"game": "defcon-1", "pack": pack, "setup": {"blocs": ["AA", "WP"]}, **more})


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_macs_names_are_found_however_their_accents_are_typed(tmp_path, form):
    pack = normalize(form, "révisé.pack.json")
    path = zipped(tmp_path, ("финал/Йод.json", game(pack)), ("финал/révisé.pack.json", PACK))
    assert [source.file for source in sources([path])] == [f"{path}/финал/Йод.json"]
    assert len([*referee.read(normalize(form, f"{path}/финал/Йод.json"))]) == 1


def test_so_is_a_pack_that_was_unzipped(tmp_path):
    (tmp_path / normalize("NFD", "révisé.pack.json")).write_text(PACK)
    (tmp_path / "game.json").write_text(game("révisé.pack.json"))
    assert len([*referee.read(tmp_path)]) == 1


def test_members_of_one_name_each_have_an_address(tmp_path):
    names = ["g.json", "g (2).json", "g.json", "./g.json"]
    path = zipped(tmp_path, *((name, game(id=at)) for at, name in enumerate(names)))
    ids = {source.file: source.read().record.id for source in sources([path])}
    assert ids == {f"{path}/g{n}.json": at for at, n in enumerate(["", " (2)", " (3)", " (4)"])}
    assert all([record.id for record in referee.read(file)] == [at] for file, at in ids.items())


def test_no_choice_is_made_between_two_packs_of_one_name(tmp_path):
    path = zipped(
        tmp_path, ("g.json", game("my.pack.json")), ("my.pack.json", PACK), ("my.pack.json", "{}")
    )
    with pytest.raises(referee.Unreadable, match="two different files"):
        next(referee.read(path))
