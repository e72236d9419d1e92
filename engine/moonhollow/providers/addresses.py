"""Services' addresses: reading them as people paste them, and telling how far away they are."""

import ipaddress
import re
import unicodedata
from urllib.parse import urlsplit

from moonhollow.text.user_files import FieldValueError

_ENDPOINT = re.compile(r"(/chat/completions|/messages|/responses|/models|/api/(chat|tags)|/)*$")
_HARMLESS_QUERY = re.compile(r"api-version=[\w.-]{1,20}")
"""Azure's. Any other could hold a key."""


def clean_url(typed: str) -> str:
    """A base URL from an address as people paste it: with no scheme, or with the whole path."""
    text = unicodedata.normalize("NFKC", typed).strip()
    if not text:
        return ""
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        host, _ = parts.hostname, parts.port
    except ValueError:
        raise FieldValueError("providers.bad_url") from None
    if "@" in parts.netloc or (parts.query and not _HARMLESS_QUERY.fullmatch(parts.query)):
        raise FieldValueError("providers.secret_url")
    if not host or parts.scheme not in ("", "http", "https") or re.search(r"\s", text):
        raise FieldValueError("providers.bad_url")
    if not parts.scheme and re.search(r"[\w-]{24}", host):  # A key, in the wrong field.
        raise FieldValueError("providers.bad_url")
    scheme = parts.scheme or ("http" if is_nearby(f"//{parts.netloc}") else "https")
    url = f"{scheme}://{parts.netloc.lower()}{_ENDPOINT.sub('', parts.path, count=1)}"
    return f"{url}?{parts.query}" if parts.query else url


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def is_nearby(url: str) -> bool:
    """Whether it is on this computer or a private network."""
    host = urlsplit(url).hostname or ""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".local", ".localhost", ".lan", ".internal"))
