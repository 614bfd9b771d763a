"""Whose address a request has, and at which address this machine is reached on a home network."""

import ipaddress
import re
from collections.abc import Sequence

import ifaddr

Network = ipaddress.IPv4Network | ipaddress.IPv6Network


def client_address(peer: str, forwarded_for: list[str], proxies: Sequence[Network]) -> str:
    """The address that limits count against: the nearest hop that is not one of our own proxies."""
    legs = [leg.strip() for header in forwarded_for for leg in header.split(",")]
    client = peer
    for leg in [peer, *reversed(legs)]:
        try:
            address = ipaddress.ip_address(_without_port(leg))
        except ValueError:
            break
        address = getattr(address, "ipv4_mapped", None) or address
        # One IPv6 household has a whole /64 to pick addresses from.
        client = str(address if address.version == 4 else ipaddress.IPv6Network((int(address), 64), strict=False))
        if not any(address in proxy for proxy in proxies):
            break
    return client


def _without_port(leg: str) -> str:
    """Some proxies write `203.0.113.5:4711` or `[2001:db8::1]:4711`."""
    return re.sub(r"^(?:([\d.]+)|\[(.+)\])(?::\d+)?$", r"\1\2", leg)


def is_loopback(address: str) -> bool:
    return address.startswith("127.") or address == "::/64"


def home_address() -> str | None:
    """This machine's likeliest address on a home network: containers and VPNs seldom use 192.168."""
    found = [ipaddress.IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    usable = [str(address) for address in found if not address.is_loopback and not address.is_link_local]
    return min(usable, key=lambda text: (not text.startswith("192.168."), not text.startswith("10.")), default=None)
