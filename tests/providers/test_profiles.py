"""Profiles, and how settings and the environment choose one."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from moonhollow.providers.addresses import clean_url
from moonhollow.providers.keys import find_key
from moonhollow.providers.presets import Prices
from moonhollow.providers.profiles import MOCK, Profile
from moonhollow.records.model_settings import profile_for
from moonhollow.records.settings import Settings, load_settings, save_settings, settings_path
from moonhollow.text.errors import InputError
from tests.providers.sandbox import KEY

CHEAP = Profile(
    name="Cheap", preset="deepseek", model="deepseek-flash", prices=Prices(prompt=1, completion=2)
)
LOCAL = Profile(name="本地", preset="ollama", model="qwen", context_tokens=16384)
SETTINGS = Settings(profiles=(LOCAL, CHEAP), default_profile="Cheap", spending_cap=0.5)
GPT = "openai/gpt-oss-20b"
DOTENV = f"MOONHOLLOW_PROVIDER=groq\nMOONHOLLOW_MODEL={GPT}\nMOONHOLLOW_API_KEY={KEY}\n"


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" https://Models.example/v1/ \n", "https://models.example/v1"),
        ("https://models.example/v1/chat/completions", "https://models.example/v1"),
        ("models.example/Api/v4", "https://models.example/Api/v4"),
        ("ｌｏｃａｌｈｏｓｔ：８１２３／ｖ１", "http://localhost:8123/v1"),
        ("192.168.1.4:8123/v1", "http://192.168.1.4:8123/v1"),
        ("localhost:11434/api/chat", "http://localhost:11434"),
        ("https://r.example/openai/v1/responses?api-version=v1", "https://r.example/openai/v1"),
        ("HTTP://[::1]:8123", "http://[::1]:8123"),
    ],
)
def test_an_address_works_however_it_was_typed(typed, url):
    assert Profile(name="a", base_url=typed).url == url


def test_a_bare_host_gets_its_services_path():
    assert LOCAL.changed(base_url="http://den.example:99").url == "http://den.example:99/v1"


@given(st.lists(st.sampled_from([*"a.:/[]?#@ 1", "http://", "/models", "/v1"])).map("".join))
def test_an_address_is_refused_or_saved_as_it_will_be_read(typed):
    try:
        url = clean_url(typed)
    except InputError:
        return
    assert clean_url(url) == url


@pytest.mark.parametrize(
    "url",
    [
        f"https://me:{KEY}@a.example/v1",
        f"https://a.example/v1?key={KEY}",
        f"https://a.example/v1?api-version=1&key={KEY}",
        f"ftp://{KEY}",
        f"a:{KEY}",
        KEY,
    ],
)
def test_an_address_that_could_carry_a_secret_is_refused_without_being_repeated(url):
    with pytest.raises(ValidationError) as raised:
        Profile(name="a", base_url=url)
    assert KEY.lower() not in str(raised.value).lower()


def test_profiles_are_saved_with_the_settings_and_older_files_still_load():
    save_settings(SETTINGS)
    assert load_settings() == SETTINGS
    settings_path().write_text('{"version": 1, "pace": "brisk"}')
    older = load_settings()
    assert (older.usual_profile, older.spending_cap, older.model_hearing) == (None, None, False)
    with pytest.raises(ValidationError, match="name of its own"):
        Settings(profiles=(CHEAP, LOCAL.changed(name="cheap")))


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"price": {"prompt": 1, "completion": 2}}, 'mean "prices"'),
        ({"prices": {"prompt": 1, "completion": 2, "cache": 0}}, 'mean "cached"'),
        ({"spending-cap": 1}, 'mean "spending_cap"'),
        ({"Cap": 1}, 'mean "spending_cap"'),
        ({"provider": "groq"}, 'mean "preset"'),
        ({"extra_fields": {"model": "dearer"}}, "cannot replace model"),
        ({"extra_fields": {"api_key": KEY}}, "looks like a key"),
        ({"headers": {"X-Key": f"{KEY}\r\nHost: a"}}, "Header 1 cannot be sent"),
    ],
)
def test_a_mistake_in_a_saved_profile_is_named(fields, told, home):
    home.mkdir()
    settings_path().write_text(json.dumps({"profiles": [{"name": "a"} | fields]}))
    with pytest.raises(InputError, match=told) as raised:
        load_settings()
    assert KEY not in str(raised.value)


def test_letter_case_in_a_profiles_keys_is_ignored():
    typed = {"Name": "Cheap", "PRESET": "deepseek", "Model": "deepseek-flash", "comment": "mine"}
    assert Profile(**typed, Prices={"Prompt": 1, "Completion": 2}) == CHEAP


@pytest.mark.parametrize(
    ("change", "plays_alike"),
    [
        ({"name": "Other", "prices": None, "spending_cap": 1, "parallel": 1}, True),
        ({"base_url": "https://api.deepseek.com", "headers": {"X-Api-Key": "new"}}, True),
        ({"preset": "custom", "base_url": "https://api.deepseek.com"}, False),
        ({"base_url": "https://a.example"}, False),
        ({"model": "other"}, False),
        ({"thinking": True}, False),
        ({"belief_read": False}, False),
        ({"context_tokens": 4096}, False),
        ({"extra_fields": {"temperature": 0}}, False),
        ({"headers": {"X-Route": "small"}}, False),
    ],
)
def test_identity_is_all_that_can_change_how_it_plays(change, plays_alike):
    assert (CHEAP.changed(**change).identity == CHEAP.identity) == plays_alike


def test_each_name_of_a_player_finds_its_profile():
    found = [profile_for(name, SETTINGS) for name in ("mock", "llm", "llm@本地", "llm@ CHEAP")]
    assert found == [MOCK, CHEAP, LOCAL, CHEAP]
    with pytest.raises(InputError, match="one of 本地, Cheap"):
        profile_for("llm@dear", SETTINGS)
    with pytest.raises(InputError, match="No model is set up"):
        profile_for("llm", Settings())


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"MODEL": "deepseek-flash"}, CHEAP),
        ({"MODEL": "deepseek-v4-pro"}, CHEAP.changed(model="deepseek-v4-pro", prices=None)),
        ({"MODEL": "pro", "PRICES": "1,2"}, CHEAP.changed(model="pro")),
        ({"SPENDING_CAP": "$0.25"}, CHEAP.changed(spending_cap=0.25)),
        ({"PROVIDER": " Ollama "}, LOCAL),
        ({"PROVIDER": "LM Studio", "MODEL": ""}, Profile(name="llm", preset="lmstudio")),
        ({"PROVIDER": "ollama", "BASE_URL": "den:99"}, LOCAL.changed(base_url="http://den:99")),
        ({"PROVIDER": "llama.cpp"}, Profile(name="llm", preset="llamacpp")),
        ({"BASE_URL": "https://api.deepseek.com/"}, CHEAP),
        (
            {"BASE_URL": "a.example/v1", "MODEL": "m", "PRICES": "1, 2"},
            Profile(name="llm", base_url="a.example/v1", model="m", prices=CHEAP.prices),
        ),
    ],
)
def test_the_environment_overrides_llm_but_no_named_profile(variables, expected, monkeypatch):
    for name, value in variables.items():
        monkeypatch.setenv(f"MOONHOLLOW_{name}", value)
    assert profile_for("llm", SETTINGS) == expected
    assert profile_for("llm@Cheap", SETTINGS) == CHEAP


def test_a_lone_key_is_for_the_default_profile_only(monkeypatch):
    monkeypatch.setenv("MOONHOLLOW_API_KEY", KEY)
    keys = [find_key(profile_for(name, SETTINGS)) for name in ("llm", "llm@Cheap", "llm@本地")]
    assert [key and key.secret for key in keys] == [KEY, KEY, None]


@pytest.mark.parametrize(
    "saved",
    [
        DOTENV.encode(),
        DOTENV.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        DOTENV.replace("\n", "\r").rstrip().encode(),
        DOTENV.replace("MOONHOLLOW_", "export moonhollow_").encode(),
        DOTENV.replace("=", ' = "').replace("\n", '"  # mine\n').encode(),
        DOTENV.replace("=", "＝“").replace("\n", "”\n").encode(),
        f"# 模型设置\n{DOTENV}".encode("gbk"),
        f"another program's line\n{DOTENV}".encode(),
        f"THEIRS=${{HOME}}\nMOONHOLLOW_HOME=/elsewhere\n{DOTENV}".encode(),
    ],
)
def test_a_dotenv_file_is_read_however_it_was_saved(saved, caplog):
    Path(".env").write_bytes(saved)
    profile = profile_for("llm", Settings())
    assert (profile.preset, profile.model, find_key(profile).secret) == ("groq", GPT, KEY)
    assert not caplog.text


@pytest.mark.parametrize(
    ("saved", "told"),
    [
        (DOTENV.encode("utf-16"), "Save the file as UTF-8"),
        (f"# mine\n\nMOONHOLLOW_API_KEY: {KEY}\n".encode(), "Line 3 "),
        (f"$env:MOONHOLLOW_API_KEY='{KEY}'".encode(), "Line 1 "),
        (f'A=1\nMOONHOLLOW_API_KEY="{KEY}\n'.encode(), "Line 2 "),
        (f"MOONHOLLOW_MODEL={KEY}".encode(), "looks like a key"),
        (DOTENV.replace(KEY, "${OPENAI_API_KEY}").encode(), "never filled in"),
        (b"MOONHOLLOW_BASEURL=a.example", "mean MOONHOLLOW_BASE_URL"),
        (f"{DOTENV}MOONHOLLOW_PRICES=cheap".encode(), "Write MOONHOLLOW_PRICES"),
        (f"{DOTENV}MOONHOLLOW_SPENDING_CAP=0,5".encode(), "Write MOONHOLLOW_SPENDING_CAP"),
        pytest.param(b"#" * 2**21, "larger than the limit", id="huge"),
        (b"MOONHOLLOW_PROVIDER=deepsek", "no service called deepsek"),
        (f"MOONHOLLOW_PROVIDER={KEY}".encode(), "no service called"),
    ],
)
def test_a_dotenv_file_that_cannot_be_read_says_why(saved, told):
    Path(".env").write_bytes(saved)
    with pytest.raises(InputError, match=told) as raised:
        profile_for("llm", SETTINGS)
    assert KEY not in str(raised.value)


def test_the_nearest_source_of_a_variable_wins(home, monkeypatch):
    home.mkdir()
    (home / ".env").write_text(f"{DOTENV}MOONHOLLOW_SPENDING_CAP=none")
    Path(".env").mkdir()  # a virtual environment
    assert profile_for("llm", Settings()).model == GPT
    Path(".env").rmdir()
    Path(".env").write_text("MOONHOLLOW_MODEL=here")
    assert profile_for("llm", Settings()).model == "here"
    monkeypatch.setenv("MOONHOLLOW_MODEL", "shell")
    assert profile_for("llm", Settings()).model == "shell"


def test_the_example_file_changes_nothing_until_it_is_filled_in():
    Path(".env").write_bytes((Path(__file__).parents[2] / ".env.example").read_bytes())
    assert profile_for("llm", SETTINGS) == CHEAP
