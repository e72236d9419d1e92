"""Where a party can be reached, and which requests are really meant for it."""

import socket
from contextlib import suppress
from ipaddress import ip_address

import psutil
from yarl import URL

from moonhollow.text.errors import InputError

LOOPBACK = "127.0.0.1"
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "virtualbox", "utun", "tun", "wsl")


def local_addresses() -> list[str]:
    """This computer's on private networks, the likeliest to be the home's first."""
    states = psutil.net_if_stats()
    found = [
        (name.lower().startswith(_VIRTUAL), not each.address.startswith("192.168."), each.address)
        for name, addresses in psutil.net_if_addrs().items()
        if name in states and states[name].isup
        for each in addresses
        if each.family == socket.AF_INET
        if (ip := ip_address(each.address)).is_private and not (ip.is_loopback or ip.is_link_local)
    ]
    return [address for *_, address in sorted(found)]


def link_to(address: str, port: int) -> str:
    if ip_address(address).is_unspecified:
        address = next(iter(local_addresses()), LOOPBACK)
    return str(URL.build(scheme="http", host=address, port=port, path="/"))


def public_link(typed: str) -> str:
    """The address that a tunnel or a proxy gives the table, as the page's own must be spelt."""
    with suppress(ValueError):
        url = URL(typed.strip() if "://" in typed else f"https://{typed.strip()}")
        is_plain = not (url.user or url.query_string or url.fragment or " " in str(url.host))
        if url.scheme in ("http", "https") and url.host and is_plain:
            return str(url.with_path(url.path.rstrip("/") + "/"))
    raise InputError("party.error.public_link", link=typed)


def is_meant_for_us(host: str, origin: str | None, own_address: str, public: str) -> bool:
    """Another site's page can neither open a socket here, nor point its own name at this machine.

    A proxy may pass on the public host, or put the table's own in its place.
    """
    try:
        direct, outside = URL(f"http://{host}"), URL(public)
        is_direct = direct.host in (own_address, LOOPBACK, "localhost", "::1")
        if not (is_direct or (public and direct.host == outside.host)):
            return False
        allowed = [direct] * is_direct + [outside] * bool(public)
        return origin is None or _site(URL(origin)) in map(_site, allowed)
    except ValueError:
        return False


def _site(url: URL) -> tuple[str, str | None, int | None]:
    return url.scheme, url.host, url.port
