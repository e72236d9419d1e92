"""A checksum line that shows a Markdown or SVG file to be an output that nobody has edited."""

from hashlib import sha256


def sealed(text: str, kind: str) -> bytes:
    return f"{text}{_seal(text, kind)}\n".encode()


def is_sealed(content: str, kind: str) -> bool:
    """Line ends make no difference, since version control changes them."""
    *lines, last = content.strip().splitlines() or [""]
    return last == _seal("\n".join(lines), kind).strip()


def _seal(text: str, kind: str) -> str:
    digest = sha256("\n".join(text.strip().splitlines()).encode()).hexdigest()[:12]
    return f"\n<!-- moonhollow {kind} {digest} -->"
