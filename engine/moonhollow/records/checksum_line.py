"""A checksum line that shows a Markdown or SVG file to be an output that nobody has edited."""

from hashlib import sha256


def with_checksum(text: str, kind: str) -> bytes:
    return f"{text}{_checksum_line(text, kind)}\n".encode()


def has_checksum(content: str, kind: str) -> bool:
    """Line ends make no difference, since version control changes them."""
    *lines, last = content.strip().splitlines() or [""]
    return last == _checksum_line("\n".join(lines), kind).strip()


def _checksum_line(text: str, kind: str) -> str:
    digest = sha256("\n".join(text.strip().splitlines()).encode()).hexdigest()[:12]
    return f"\n<!-- moonhollow {kind} {digest} -->"
