import base64
import json
from random import Random

import pytest

from moonhollow.characters.character import SHIPPED, read_character, shipped
from moonhollow.characters.roster import check_name, new_key
from moonhollow.players.cast import CAST, Personality
from moonhollow.text.catalogue import Language
from moonhollow.text.errors import InputError
from tests.characters.samples import BLUE, RED, SAMPLE, character, is_near, opened

TEXT = SAMPLE.read_text("utf-8")


def edited(**changes):
    return json.dumps(json.loads(TEXT) | changes).encode()


@pytest.fixture
def import_file(roster, tmp_path):
    def import_file(data):
        (tmp_path / "朋友.json").write_bytes(data)
        return roster.find(roster.import_file(tmp_path / "朋友.json"))

    return import_file


def test_the_cast_is_written_in_both_languages_and_can_be_told_apart():
    assert len(CAST) >= 24
    for key in SHIPPED:
        one = shipped(key)
        assert all(t.en and t.zh for t in (one.name, one.story, one.catchphrase, one.appearance))
        check_name(one, [shipped(other) for other in SHIPPED if other != key])
    assert len({shipped(key).look for key in SHIPPED}) == len(SHIPPED)


def test_a_version_1_file_opens(roster):
    marta = roster.find(roster.import_file(SAMPLE))
    assert [marta.name(language) for language in (Language.EN, Language.ZH)] == ["Marta", "玛尔塔"]
    assert marta.catchphrase(Language.ZH) == "Fine flour, coarse lies."
    assert marta.personality is Personality.JOKER
    assert (marta.look.hair, marta.look.outfit, marta.look.cloth) == (21, "apron", "#24385c")
    assert is_near(opened(marta.avatar).getpixel((256, 100)), RED)
    assert is_near(opened(marta.art).getpixel((400, 1000)), BLUE)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TEXT,
        "\r\n" + TEXT.replace("\n", "\r\n\r\n"),
        TEXT.replace('"joker"', '" Joker "').replace("#24385c", "#24385C"),
        TEXT.replace('"apron"', '"Apron "').replace('"hair": 21', '"hair": "２１"'),
        TEXT.replace('"Marta"', '" Mar\\u200bta\\n"'),
        edited(from_a_later_release=1).decode(),
    ],
    ids=["BOM", "line ends", "case", "typed look", "pasted name", "unknown field"],
)
def test_a_file_edited_by_hand_reads_the_same(import_file, text):
    assert import_file(text.encode()) == read_character(SAMPLE)


def test_a_joined_emoji_stays_whole(import_file):
    story = "She paints 👩\u200d🎨"
    assert import_file(edited(story={"en": story})).story.en == story


REFUSED = {
    "empty": (b"", "cannot be read"),
    "UTF-16": (TEXT.encode("utf-16"), "UTF-8"),
    "GBK": (TEXT.encode("gbk"), "UTF-8"),
    "other JSON": (b'{"hello": 1}', "not a Moonhollow character"),
    "other format": (edited(format="skills"), "not a Moonhollow character"),
    "newer": (edited(version=2), "newer"),
    "nameless": (edited(name={"en": " "}), "name"),
    "long": (edited(story={"en": "a" * 401}), "story.en"),
    "markup as colour": (TEXT.replace("#24385c", "'/><image href='x").encode(), "look.cloth"),
    "path as outfit": (TEXT.replace('"apron"', '"../../x"').encode(), "look.outfit"),
    "no picture": (edited(avatar=base64.b64encode(b"<svg/>").decode()), "512×512"),
    "wrong size": (edited(avatar=json.loads(TEXT)["art"]), "512×512"),
    "deep": (b"[" * 100_000, "cannot be read"),
    "huge": (b" " * 5 * 2**20, "4 MB"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_bad_file_is_refused_with_the_cause_and_nothing_is_written(import_file, home, case):
    data, cause = REFUSED[case]
    with pytest.raises(InputError, match=cause):
        import_file(data)
    assert not home.exists()


def test_any_damage_gives_a_character_or_a_refusal(import_file, roster):
    rng, outcomes = Random(7), set()
    junk = [None, True, -1, 10**30, 1e308, "", "\0", "\ud800", "{0}", "../x", "a" * 999, [], {}]
    for _ in range(150):
        content = json.loads(edited(art=None, avatar=None))
        part = rng.choice([content, content["look"], content["name"]])
        part[rng.choice(list(part))] = rng.choice(junk)
        data = bytearray(json.dumps(content).encode())
        if rng.random() < 0.3:
            data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            outcomes.add(import_file(data).version)
        except InputError:
            outcomes.add("refused")
    assert outcomes == {1, "refused"}
    assert roster.everyone()[1] == []


def test_a_shared_file_cannot_choose_where_it_is_written(import_file, roster, tmp_path):
    hostile = "../../Ann"
    import_file(edited(name={"en": hostile}, key=hostile, id=hostile, path=str(tmp_path / "x")))
    (written,) = {path for path in tmp_path.rglob("*") if path.is_file()} - {tmp_path / "朋友.json"}
    assert written.parent == roster.folder
    assert written.name.startswith("own-")


@pytest.mark.parametrize("key", ["../ilse", "own-../../x", "choices", "", "own-0123456789ab\n"])
def test_a_key_from_a_match_file_leads_nowhere(roster, key):
    assert roster.find(key) is None
    with pytest.raises(InputError):
        roster.delete(key)


def test_a_name_that_is_taken_gets_a_numeral_on_import_and_a_refusal_on_saving(roster):
    names = [roster.find(roster.add(shipped("ilse"))).name.en for _ in range(2)]
    assert names == ["Ilse II", "Ilse III"]
    with pytest.raises(InputError, match="already called"):
        roster.save(new_key(), character("ＩＬＳＥ"))


@pytest.mark.parametrize("name", ["3", "５号", "Seer", "女巫", "me"])
def test_a_name_that_would_be_misheard_is_refused(roster, name):
    with pytest.raises(InputError, match="misheard"):
        roster.add(character(name))


def test_restoring_one_of_the_cast_keeps_the_picture_they_had(roster):
    avatar = read_character(SAMPLE).avatar
    roster.save("ilse", shipped("ilse").changed(avatar=avatar))
    assert roster.find("ilse").avatar == avatar
    roster.save("ilse", shipped("ilse"))
    assert (roster.find("ilse"), roster.kept_pictures("ilse", "avatar")) == (
        shipped("ilse"),
        [avatar],
    )


def test_a_damaged_character_is_told_of_and_left_on_disk(roster):
    key = roster.add(character())
    for name in (key, "ilse"):
        (roster.folder / f"{name}.json").write_text("{")
    everyone, problems = roster.everyone()
    assert (list(everyone), len(problems)) == (list(SHIPPED), 2)
    assert (roster.folder / f"{key}.json").read_text() == "{"
