"""A model profile's advanced fields: prices, limits and switches."""

import json
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from moonhollow.providers.presets import PRICE_LISTS, Prices
from moonhollow.providers.profiles import (
    CONTEXT_TOKENS,
    HIDDEN,
    MAX_PARALLEL,
    Profile,
    clean_extra_fields,
    clean_headers,
)
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError
from moonhollow_desktop import theme
from moonhollow_desktop.settings.fields import FieldNote, read_cap, show_match_cost
from moonhollow_desktop.widgets.basics import Label, column, row, set_tip
from moonhollow_desktop.widgets.containers import framed
from moonhollow_desktop.widgets.fields import Number, line, plain_number, read_dollars, show_dollars


class AdvancedFields(QWidget):
    edited = Signal()

    def __init__(self, words: Words) -> None:
        super().__init__()
        self._words = words
        self._secrets: dict[str, str] = {}
        self.cost = FieldNote()
        self.prices = {name: line(words(f"models.price.{name}")) for name in Prices.model_fields}
        self.cap = line(words("models.cap"), words("models.no_cap"))
        self.context_size = line(words("models.context"))
        self.parallel = Number(words("models.parallel"), 1, MAX_PARALLEL)
        self.parallel.setKeyboardTracking(False)
        self.extra_fields = line(words("models.extra_fields"), '{"temperature": 0.8}')
        self.headers = line(words("models.headers"), '{"X-Name": "value"}')
        for name in ("cap", "extra_fields", "headers"):
            set_tip(getattr(self, name), words(f"models.tip.{name}"))
        self.belief_read = QCheckBox(words("models.belief_read"))
        self.thinking = QCheckBox(words("models.thinking"))
        self.note = FieldNote()
        extras = (self.extra_fields, self.headers)
        for field in (*self.prices.values(), self.cap, self.context_size, *extras):
            field.editingFinished.connect(self.edited)
        self.parallel.valueChanged.connect(self.edited)
        self.belief_read.clicked.connect(self.edited)
        self.thinking.clicked.connect(self.edited)

        self._extras = _labelled(*extras)
        prices = _labelled(*self.prices.values())
        limits = _labelled(self.cap, self.context_size, self.parallel)
        switches = self.belief_read, self.thinking
        self.setLayout(column(self.cost, prices, limits, self._extras, self.note, *switches))

    def fill(self, profile: Profile) -> None:
        self.blockSignals(True)
        for name, field in self.prices.items():
            field.setText(show_dollars(getattr(profile.prices, name, None)))
        self.cap.setText(show_dollars(profile.spending_cap))
        self.context_size.setText(str(profile.context_tokens or ""))
        usual = profile.service.context_tokens or self._words("models.automatic")
        self.context_size.setPlaceholderText(str(usual))
        self.parallel.setValue(profile.parallel)
        self.extra_fields.setText(show_object(profile.extra_fields))
        self.show_headers(profile)
        self._extras.setVisible(profile.service.over_http)
        self.belief_read.setChecked(profile.belief_read)
        self.thinking.setChecked(profile.thinking)
        self.note.say()
        self.blockSignals(False)

    def show_headers(self, profile: Profile) -> None:
        """Like a saved key, a secret one is never shown again."""
        self._secrets = profile.secret_headers
        self.headers.setText(show_object(profile.headers | dict.fromkeys(self._secrets, HIDDEN)))

    def show_cost(self, profile: Profile) -> None:
        words, prices = self._words, profile.known_prices
        for name, field in self.prices.items():
            usual = None if profile.prices else getattr(profile.usual_prices, name, None)
            field.setPlaceholderText(show_dollars(usual))
        if profile.has_unknown_cost:
            key = "unknown_capped" if profile.spending_cap else "unknown"
            self.cost.say(words(f"models.cost.{key}"), theme.GOLD)
        elif not prices:
            self.cost.say(words("models.cost.reported"))
        elif profile.prices:
            self.cost.say(words("models.cost.own", cost=show_match_cost(prices, words)))
        elif profile.is_free:
            self.cost.say(words("models.cost.free"))
        else:
            cost, date = show_match_cost(prices, words), PRICE_LISTS[profile.preset].date
            self.cost.say(words("models.cost.listed", cost=cost, date=date))

    def changes(self) -> dict[str, object]:
        """What can be read of the fields. The note says why the rest cannot."""
        self.note.say()
        changes: dict[str, object] = {
            "parallel": self.parallel.value(),
            "belief_read": self.belief_read.isChecked(),
            "thinking": self.thinking.isChecked(),
        }
        for name, read in (
            ("context_tokens", lambda: read_tokens(self.context_size.text())),
            ("spending_cap", lambda: read_cap(self.cap.text())),
            ("prices", self._read_prices),
            ("extra_fields", self._read_extra_fields),
            ("headers", self._read_headers),
        ):
            with self.note.showing_errors(self._words):
                changes[name] = read()
        return changes

    def _read_prices(self) -> Prices | None:
        typed = {name: read_dollars(field.text()) for name, field in self.prices.items()}
        if all(price is None for price in typed.values()):
            return None
        if None in (typed["prompt"], typed["completion"]):
            raise InputError("models.both_prices")
        return Prices.model_validate(typed)

    def _read_extra_fields(self) -> object:
        return clean_extra_fields(read_object(self.extra_fields.text(), "models.not_fields"))

    def _read_headers(self) -> object:
        typed = read_object(self.headers.text(), "models.not_headers")
        kept = {name: self._secrets.get(name, "") for name in typed if typed[name] == HIDDEN}
        return clean_headers({name: _as_text(value) for name, value in typed.items()} | kept)


def _as_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _labelled(*fields: QWidget) -> QWidget:
    pairs = ((Label(field.accessibleName(), theme.MUTED), field) for field in fields)
    return framed(row(*(part for pair in pairs for part in pair)))


def read_object(typed: str, mistake: str) -> dict[str, Any]:
    """A JSON object, or one `name: value`. `mistake` is the message for anything else."""
    if not typed.strip():
        return {}
    # A Chinese keyboard gives full-width punctuation and curly quotes.
    plain = re.sub("[“”]", '"', unicodedata.normalize("NFKC", typed)).strip()
    for text in (typed, plain, f"{{{plain}}}"):
        with suppress(ValueError):
            if isinstance(found := json.loads(text), dict):
                return found
    if pair := re.fullmatch(r"([\w.-]+) *: *(.+)", plain):
        with suppress(ValueError):
            return {pair[1]: json.loads(pair[2])}
        return {pair[1]: pair[2]}
    raise InputError(mistake)


def show_object(fields: Mapping[str, object]) -> str:
    return json.dumps(fields, ensure_ascii=False) if fields else ""


def read_tokens(typed: str) -> int | None:
    text = plain_number(typed).replace(",", "")
    if not text:
        return None
    found = re.fullmatch(r"(\d{1,9})([km]?)", text)
    tokens = int(found[1]) * {"": 1, "k": 1000, "m": 1_000_000}[found[2]] if found else 0
    if tokens not in CONTEXT_TOKENS:
        raise InputError("models.not_tokens", least=CONTEXT_TOKENS[0], most=CONTEXT_TOKENS[-1])
    return tokens
