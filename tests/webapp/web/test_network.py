"""Adapters and sockets are mocks here: nothing is bound, and nothing is connected to."""

import errno
import socket
from types import SimpleNamespace

import pytest

from webapp.inputs.query import InputError
from webapp.web import network
from webapp.web.network import Site

EXCLUSIVE = -5


def plug_in(monkeypatch, *found, down=()):
    """As on Windows, psutil and ifaddr give the same adapter different names."""
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, network_prefix=prefix)])
        for name, ip, prefix in found
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)
    states = {ip: SimpleNamespace(isup=name not in down) for name, ip, _prefix in found}
    families = {str: socket.AF_INET, tuple: socket.AF_INET6}
    addresses = {ip: [SimpleNamespace(family=families[type(ip)], address=ip)] for ip in states}
    monkeypatch.setattr(network.psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(network.psutil, "net_if_addrs", lambda: addresses)


@pytest.mark.parametrize("wireless", ["wlp3s0", "en0", "Intel(R) Wi-Fi 6 AX201 160MHz"])
def test_wi_fi_comes_before_cable_unless_it_is_disconnected(monkeypatch, wireless):
    adapters = [("en5", "192.0.2.9", 24), (wireless, "192.0.2.7", 24)]
    site = Site("0.0.0.0", 8000)
    plug_in(monkeypatch, *adapters)
    assert [found.host for found in site.networks()] == ["192.0.2.7", "192.0.2.9"]
    plug_in(monkeypatch, *adapters, down=[wireless])
    assert [found.host for found in site.networks()] == ["192.0.2.9"]


@pytest.mark.parametrize("classroom", ["wlp3s0", "en0", "Intel(R) Wi-Fi 6 AX201 160MHz"])
@pytest.mark.parametrize(
    "other",
    [
        ("docker0", "198.51.100.1", 16),
        ("utun4", "198.51.100.1", 24),
        ("office", "198.51.100.1", 32),
        ("Meta", "198.18.0.1", 16),
        ("Hyper-V Virtual Ethernet Adapter", "198.51.100.1", 20),
        ("Microsoft Wi-Fi Direct Virtual Adapter", "198.51.100.1", 24),
        ("TAP-Windows Adapter V9", "198.51.100.1", 24),
    ],
)
def test_the_classrooms_network_comes_before_vpns_and_virtual_ones(monkeypatch, classroom, other):
    unusable = [("lo", "127.0.0.1", 8), ("eth1", "169.254.3.3", 16), ("eth2", ("::1", 0, 0), 64)]
    plug_in(monkeypatch, *unusable, other, (classroom, "192.0.2.7", 24))
    urls = [found.url for found in Site("0.0.0.0", 8000).networks()]
    assert urls == ["http://192.0.2.7:8000/", f"http://{other[1]}:8000/"]


def test_a_server_on_one_address_offers_that_one_unless_it_is_loopback():
    assert Site("127.0.0.1", 8000).networks() == []
    assert Site("2001:db8::7", 80, "/t").networks()[0].url == "http://[2001:db8::7]:80/t/"


@pytest.fixture
def system(monkeypatch):
    """Like Windows, it refuses an address only if that very one is taken.

    An address at which connections linger is refused to a socket that asks for exclusive use.
    """

    def system(platform, taken=(), lingering=()):
        class Socket:
            def __init__(self, family):
                self.options = {}

            def setsockopt(self, _level, name, value):
                self.options[name] = value

            def bind(self, address):
                if address in taken or (address in lingering and EXCLUSIVE in self.options):
                    raise OSError(errno.EADDRINUSE, "in use")
                self.address = address

            def getsockname(self):
                return self.address

            def __enter__(self):
                return self

            def __exit__(self, *_): ...
            def close(self): ...

        names = vars(socket) | {"socket": Socket, "SO_EXCLUSIVEADDRUSE": EXCLUSIVE}
        monkeypatch.setattr(network, "socket", SimpleNamespace(**names))
        monkeypatch.setattr(network, "sys", SimpleNamespace(platform=platform))

    return system


def test_every_address_in_ipv6_includes_ipv4(system):
    system("linux")
    assert network.bound_socket("::", 8000).options[socket.IPV6_V6ONLY] == 0


@pytest.mark.parametrize("ours", ["127.0.0.1", "0.0.0.0"])
@pytest.mark.parametrize("theirs", ["127.0.0.1", "0.0.0.0"])
def test_on_windows_a_busy_port_is_passed_over(system, ours, theirs):
    system("win32", taken=[(theirs, 8000)])
    assert network.free_address(ours, None) == (ours, 8001)
    assert socket.SO_REUSEADDR not in network.bound_socket(ours, 8001).options
    with pytest.raises(InputError, match="Port 8000 is busy"):
        network.free_address(ours, 8000)


def test_on_windows_a_restart_gets_the_same_port_while_connections_linger(system):
    system("win32", lingering=[("0.0.0.0", 8000)])
    assert network.free_address("0.0.0.0", None) == ("0.0.0.0", 8000)
