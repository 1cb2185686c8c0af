"""The addresses at which the server can be reached."""

import ipaddress
from urllib.parse import urlsplit

import ifaddr

from sapper.server import default_route
from sapper.server.context import Site

_WILDCARD_HOSTS = ("0.0.0.0", "::")


def own_address(site: Site) -> str:
    """For a browser on this machine."""
    return _url("127.0.0.1" if site.host in _WILDCARD_HOSTS else site.host, site.port)


def shared_addresses(site: Site) -> list[str]:
    """For other devices, the likeliest first. There are none on loopback."""
    if site.public_url:
        return [site.public_url]
    if site.host not in _WILDCARD_HOSTS:
        return [] if is_loopback(site.host) else [_url(site.host, site.port)]
    default = default_route.adapter_index()
    is_default = {
        ipaddress.ip_address(ip.ip): default is not None and adapter.index == default
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }
    # Home routers mostly hand out 192.168 and offices 10; the rest tend to be containers and VPNs.
    ranked = sorted(
        (not first, not str(ip).startswith("192.168."), not str(ip).startswith("10."), str(ip))
        for ip, first in is_default.items()
        if not (ip.is_loopback or ip.is_link_local)
    )
    return [_url(host, site.port) for *_, host in ranked]


def addresses_for_a_friend(site: Site, request_url: str) -> list[str]:
    """The same, led by the address that a player's browser used, if that can work elsewhere."""
    shared, host = shared_addresses(site), urlsplit(request_url).hostname or ""
    if site.public_url:
        return shared
    if is_loopback(site.host) or is_loopback(host.rstrip(".")) or host in _WILDCARD_HOSTS:
        return shared
    return list(dict.fromkeys([request_url, *shared]))


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
