import pickle

import pytest
from msgspec.structs import replace

from referee import Unreadable
from referee.defcon_1.packs.loading import kit_of, sound_pack

STAND_IN = kit_of("stand-in-1")


def extending(**keys):
    return kit_of(pickle.loads(pickle.dumps(sound_pack({"extends": "stand-in-1", **keys}))))


def test_an_amendment_changes_one_field_and_vouches_for_it_alone():
    old = STAND_IN.areas["ALASKA"]
    new = extending(amend={"areas": {"alaska": {"resources": []}}}).areas["ALASKA"]
    assert new == replace(old, resources=[], given=[*old.given, "resources"])
    assert extending(amend={"areas": {"ALASKA": {"main": None}}}).areas["ALASKA"].main is None


def test_an_entry_is_still_replaced_whole():
    assert not extending(areas={"ALASKA": {"main": "AA"}}).areas["ALASKA"].silo


def test_a_technology_is_amended():
    changes = {"technologies": {"cia": {"text": "Spies", "source": "owner"}}}
    old = STAND_IN.boards["AA"].technologies["CIA"]
    new = extending(amend={"blocs": {"AA": changes}}).boards["AA"].technologies["CIA"]
    assert new == replace(old, text="Spies", source="owner")


@pytest.mark.parametrize("ends", [("USA", "guatemala"), ("GUATEMALA", "USA II")])
def test_a_link_is_removed_from_either_end(ends):
    kit = extending(unlink=[{"from": ends[0], "to": [ends[1]]}])
    assert kit.links["USA"].keys() == STAND_IN.links["USA"].keys() - {"GUATEMALA"}
    assert "USA" not in kit.links["GUATEMALA"]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"unlink": [{"from": "USA", "to": ["CONGO"]}]}, r"unlink.0.: .* no link of USA and CONGO"),
        ({"amend": {"areas": {"ALASKO": {}}}}, r"amend.areas.ALASKO: unknown area"),
        ({"amend": {"areas": {"CUBA": {"reach": ["OZ"]}}}}, r"amend.areas.CUBA.reach"),
        ({"amend": {"areas": {"MM": {}}}}, "is a sea"),
        ({"amend": {}, "extends": None}, 'name it in "extends"'),
    ],
)
def test_a_change_to_nothing_is_unreadable(keys, words):
    with pytest.raises(Unreadable, match=words):
        extending(**keys)
