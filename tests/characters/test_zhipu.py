"""The real SDK, against a server on this computer."""

import asyncio
from dataclasses import replace

import pytest

from moonhollow.characters import zhipu as service
from moonhollow.characters.painter import Painter, PictureFlaw, stops_the_batch
from moonhollow.characters.roster import GalleryChoices
from moonhollow.characters.zhipu import Zhipu, ZhipuError
from moonhollow.providers.profiles import Profile
from moonhollow.records.settings import Settings
from moonhollow.text.catalogue import Language, Words
from tests.characters.samples import jpeg_cut_short, opened, red_over_blue
from tests.characters.zhipu_server import DESCRIPTION, GOOD, KEY, failure, saying, serving

CROWD = '{"faces": 3, "centred": false, "text": true}'


@pytest.fixture
def server(monkeypatch):
    with serving(monkeypatch) as server:
        yield server


@pytest.fixture
def painter(server, roster):
    return Painter(Zhipu.connect(Settings()), roster, GalleryChoices(), Words(), pause=0)


def paint(painter, kind="avatar"):
    return asyncio.run(painter.paint("ilse", kind, "A {tall} miller"))


def test_there_is_no_service_without_a_key(monkeypatch):
    assert Zhipu.connect(Settings()) is None
    monkeypatch.setenv("ZHIPUAI_API_KEY", KEY)
    assert Zhipu.connect(Settings()).key.secret == KEY


@pytest.mark.parametrize(
    ("model", "kind", "size"),
    [
        ("cogview-3-flash", "avatar", (512, 512)),
        ("cogview-4", "art", (864, 1152)),
        ("glm-image", "avatar", (512, 512)),
        ("glm-image", "art", (864, 1152)),
    ],
)
def test_a_painting_is_downloaded_sized_checked_and_kept(
    server, painter, roster, model, kind, size
):
    painting = paint(replace(painter, choices=GalleryChoices(painter=model)), kind)
    assert (opened(painting.picture).size, painting.flaws) == (size, ())
    assert roster.kept_pictures("ilse", kind) == [painting.picture]
    assert getattr(roster.find("ilse"), kind) is None
    (asked,), (fetched,) = server.requests["paint"], server.requests["download"]
    assert "A {tall} miller" in asked["prompt"]
    assert asked["prompt"].endswith(Words()("characters.prompt.style"))
    assert KEY not in fetched["headers"]
    assert len(server.uploads) == 1


BAD_DOWNLOAD = "did not download whole"
FAILURES = {
    "refusal": ("paint", failure(400, 1301), "content filter"),
    "quiet refusal": ("paint", (200, {"data": [], "content_filter": [{"level": 1}]}), "filter"),
    "empty balance": ("paint", failure(429, 1113), "balance"),
    "bad key": ("paint", failure(401, 1002), "not accept the key"),
    "unknown model": ("paint", failure(400, 1211), "no model called cogview-3-flash"),
    "key quoted": ("paint", failure(400, 1214, f"bad {KEY}"), r"request: bad \[key\]"),
    "sign-in page": ("paint", (200, b"<html>ErrorPattern in</html>"), "could not be used"),
    "no picture": ("paint", (200, {"data": [{}]}), "could not be used"),
    "a list": ("paint", (200, []), "could not be used"),
    "not an address": ("paint", (200, {"data": [{"url": "nonsense"}]}), BAD_DOWNLOAD),
    "expired": ("download", (403, b"expired"), BAD_DOWNLOAD),
    "a page": ("download", (200, b"<html>"), BAD_DOWNLOAD),
    "half a picture": ("download", (200, jpeg_cut_short()), BAD_DOWNLOAD),
    "hung up": ("download", (200, b"abc", {"Content-Length": 999}), BAD_DOWNLOAD),
}


@pytest.mark.parametrize("case", FAILURES)
def test_a_failure_names_its_cause_and_is_not_paid_for_twice(server, painter, roster, case):
    route, reply, cause = FAILURES[case]
    server.script[route] = [reply] * 3
    with pytest.raises(ZhipuError, match=cause) as raised:
        paint(painter)
    assert raised.value.message(Words(Language.ZH)) != raised.value.message(Words())
    assert len(server.requests["paint"]) == 1
    assert not roster.folder.exists()
    is_the_accounts = case in ("empty balance", "bad key", "unknown model", "key quoted")
    assert stops_the_batch(raised.value) == is_the_accounts


def test_a_download_that_fails_once_is_fetched_again_and_not_painted_again(server, painter):
    server.script["download"] = [(503, b"busy")]
    assert paint(painter).flaws == ()
    assert (len(server.requests["paint"]), len(server.requests["download"])) == (1, 2)


def test_a_service_that_hangs_times_out(server, painter):
    server.script["paint"] = [server.HANG]
    with pytest.raises(ZhipuError, match="in time"):
        paint(replace(painter, zhipu=replace(painter.zhipu, seconds=0.2)))


def test_a_busy_service_is_tried_three_times(server, painter):
    server.script["paint"] = [failure(429, 1302)] * 3 + [failure(429, 1305)] * 2
    with pytest.raises(ZhipuError, match="Wait a minute"):
        paint(painter)
    assert paint(painter).flaws == ()
    assert len(server.requests["paint"]) == 6


@pytest.mark.parametrize("status", [500, 502, 504])
def test_a_painting_that_may_have_been_paid_for_is_not_sent_again(status, server, painter):
    server.script["paint"] = [failure(status, status)]
    with pytest.raises(ZhipuError, match="not asked for twice"):
        paint(painter)
    assert len(server.requests["paint"]) == 1


def test_the_international_address_is_asked_for_a_painter_that_it_offers(
    server, painter, monkeypatch
):
    abroad = Profile(name="a", preset="zhipu", base_url="https://api.z.ai/api/paas/v4")
    assert service.painter_at(abroad, "cogview-3-flash") == "cogview-4-250304"
    assert service.painter_at(abroad, "glm-image") == "glm-image"
    monkeypatch.setattr(service, "_ABROAD", server.url)
    paint(painter)
    assert server.requests["paint"][0]["model"] == "cogview-4-250304"


def test_an_endless_download_is_given_up(server, painter, monkeypatch):
    monkeypatch.setattr(service, "MAX_DOWNLOAD_MB", 0.001)
    with pytest.raises(ZhipuError, match=BAD_DOWNLOAD):
        paint(painter)


def test_the_real_service_may_not_point_at_this_computer(server, painter):
    remote = replace(painter.zhipu, profile=Profile(name="zhipu", preset="zhipu"))
    with pytest.raises(ZhipuError, match=BAD_DOWNLOAD):
        remote.download(f"{server.origin}/files/1/64/64")
    assert server.requests["download"] == []


@pytest.mark.parametrize(
    ("verdicts", "flaws", "painted"),
    [
        ([saying(CROWD)], (), 2),
        ([saying(CROWD)] * 2, (PictureFlaw.FACES, PictureFlaw.OFF_CENTRE, PictureFlaw.TEXT), 2),
        ([saying(f"<think>{CROWD}</think><|begin_of_box|>{GOOD}<|end_of_box|>")], (), 1),
        ([saying([{"type": "text", "text": f"```json\n{GOOD}\n```"}])], (), 1),
        ([saying("What a nice picture.")], (PictureFlaw.UNCHECKED,), 1),
        ([failure(429, 1113)], (PictureFlaw.UNCHECKED,), 1),
    ],
)
def test_a_picture_that_fails_its_check_is_painted_once_more(
    server, painter, roster, verdicts, flaws, painted
):
    server.script["look"] = verdicts
    assert paint(painter).flaws == flaws
    assert len(roster.kept_pictures("ilse", "avatar")) == painted


def test_a_picture_is_described_or_refused(server, painter):
    image = red_over_blue((1536, 2048)).convert("RGBA")
    assert asyncio.run(painter.describe(image)) == DESCRIPTION
    assert server.uploads[0].size == (768, 1024)
    server.script["look"] = [saying("", "sensitive")]
    with pytest.raises(ZhipuError, match="content filter"):
        asyncio.run(painter.describe(image))
