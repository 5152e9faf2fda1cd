"""This computer's port and addresses."""

import errno
import re
import socket
import sys
import time
from ipaddress import ip_address, ip_network
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr
import psutil

from webapp.inputs.query import InputError, quoted
from webapp.text.language import _

USUAL_PORTS = range(8000, 8020)
# Linux and macOS give an adapter a short name, and Windows a description.
_VIRTUAL_NAME = re.compile(
    "^(br-|bridge|veth|virbr|lxc|lxd|cni|podman|vnic|tun|utun|tap|wg|ppp|ipsec|zt|cscotun|gpd)"
    "|docker|virtual|vmware|vmnet|vbox|vpn|tunnel|wintun"
    "|wireguard|tailscale|zerotier|anyconnect|sangfor|bluetooth"
)
_TUNNEL_NETWORKS = (ip_network("100.64.0.0/10"), ip_network("198.18.0.0/15"))
"""Where mesh VPNs and proxies put their adapters, whatever they call them."""
_WIRELESS_NAME = re.compile(r"^wl|^en0$|wlan|wi-?fi|wireless|802\.11")
"""On a Mac laptop, en0 is the Wi-Fi adapter."""


class Network(NamedTuple):
    adapter: str
    url: str

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""


class Site(NamedTuple):
    """Where the server listens."""

    host: str
    port: int
    prefix: str = ""

    @property
    def everywhere(self) -> bool:
        return ip_address(self.host).is_unspecified

    @property
    def here(self) -> str:
        """The address for a browser on this computer."""
        return self._url(self._own_host)

    @property
    def _own_host(self) -> str:
        return "127.0.0.1" if self.everywhere else self.host

    def wait_until_listening(self) -> None:
        while True:
            try:
                return socket.create_connection((self._own_host, self.port)).close()
            except OSError:
                time.sleep(0.02)

    def networks(self) -> list[Network]:
        """How others can reach the server just now, the likeliest for a classroom first."""
        if not self.everywhere:
            return [] if is_local(self.host) else [Network("", self.here)]
        usable = _usable_addresses()
        found = [
            (_rank(adapter.nice_name.lower(), ip), Network(adapter.nice_name, self._url(ip.ip)))
            for adapter in ifaddr.get_adapters()
            for ip in adapter.ips
            if isinstance(ip.ip, str) and ip.ip in usable
        ]
        return [network for _order, network in sorted(found, key=lambda entry: entry[0])]

    def _url(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}{self.prefix}/"


def _usable_addresses() -> set[str]:
    """The IPv4 addresses of the adapters that are up, if another device could use them.

    ifaddr gives the descriptions by which adapters are ranked, but lists disconnected ones too.
    """
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    return {
        entry.address
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up
        and entry.family == socket.AF_INET
        and not (is_local(entry.address) or ip_address(entry.address).is_link_local)
    }


def _rank(name: str, ip: ifaddr.IP) -> tuple[bool, bool, bool]:
    """Sorts Wi-Fi before cable, and both before VPNs and virtual adapters.

    A network with room for only two addresses is a VPN, whatever its name.
    """
    virtual = bool(_VIRTUAL_NAME.search(name))
    tunnel = any(ip_address(str(ip.ip)) in network for network in _TUNNEL_NETWORKS)
    wired = not _WIRELESS_NAME.search(name)
    return virtual or ip.network_prefix >= 30, wired, tunnel


def is_local(host: str) -> bool:
    """Whether the name means "this computer", and so something else to everyone."""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def free_address(host: str, port: int | None) -> tuple[str, int]:
    """The IP address and port to listen on. A port that was asked for is used or refused."""
    if not host.strip():
        raise InputError(_("--host needs an address, such as 127.0.0.1 or 0.0.0.0."))
    for candidate in [*USUAL_PORTS, 0] if port is None else [port]:
        try:
            # Windows and macOS let one program have a port on loopback, and another on the rest.
            if sys.platform != "linux":
                for overlapping in ("127.0.0.1", "0.0.0.0"):
                    bound_socket(overlapping, candidate).close()
            with bound_socket(host, candidate) as trial:
                address: tuple[str, int] = trial.getsockname()[:2]
                return address
        except (OSError, TypeError) as error:
            problem = error
            if getattr(error, "errno", None) not in (errno.EADDRINUSE, errno.EACCES):
                raise InputError(
                    _("Cannot listen on {host}: {why}", host=quoted(host), why=error)
                ) from error
    raise InputError(
        _("Port {port} is busy or reserved. Leave out --port to get a free one.", port=port)
    ) from problem


def bound_socket(host: str, port: int) -> socket.socket:
    """Fails if a program listens there, but not if a stopped server's connections linger there."""
    bound = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    try:
        # Windows does that with no option. Its SO_REUSEADDR would share another program's port,
        # and its SO_EXCLUSIVEADDRUSE would refuse our own after a restart.
        if sys.platform != "win32":
            bound.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if ":" in host:
            bound.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        bound.bind((host, port))
    except BaseException:
        bound.close()
        raise
    return bound
