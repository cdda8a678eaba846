"""Finds this computer's addresses on the local network, from the list of its interfaces. No other host is asked."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network
from typing import Literal

from maps.base.errors import Refusal

LOOPBACK = "127.0.0.1"
_VARIABLE = "ENFILADE_PHONE_ADDRESS"
_HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
"""The private ranges, the likeliest for a home first."""
_NOT_A_ROOM = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtualbox", "tun", "utun", "wg", "zt")
"""How the names of the adapters of containers, virtual machines and VPNs begin."""


@dataclass(frozen=True)
class Interface:
    """One IPv4 address of a network adapter that is up."""

    name: str
    address: str
    kind: Literal["wifi", "cable", "other"] = "other"


def is_local(address: str) -> bool:
    """Whether an address is of this computer or of a private network."""
    try:
        parsed = IPv4Address(address)
    except ValueError:
        return False
    return parsed.is_loopback or any(parsed in network for network in _HOME_NETWORKS)


def ranked(interfaces: Iterable[Interface]) -> list[Interface]:
    """Those that a phone in the room might reach, the likeliest first, and then this computer alone."""

    def unlikeliness(each: Interface) -> tuple[bool, int, list[bool]]:
        outside = [IPv4Address(each.address) not in network for network in _HOME_NETWORKS]
        return each.name.lower().startswith(_NOT_A_ROOM), ("wifi", "cable", "other").index(each.kind), outside

    private = [each for each in interfaces if is_local(each.address) and not IPv4Address(each.address).is_loopback]
    return [*sorted(private, key=unlikeliness), Interface("This computer only", LOOPBACK)]


def candidates() -> list[Interface]:
    """The addresses on which phones may be served. The environment can name the only one."""
    if not (named := os.environ.get(_VARIABLE, "").strip()):
        return ranked(interfaces())
    if not is_local(named):
        raise Refusal(f"{_VARIABLE} is {named!r}, which is not an address on a home network, like 192.168.1.20.")
    return [Interface(_VARIABLE, named)]


def interfaces() -> list[Interface]:
    """Lists this computer's own."""
    try:
        from PySide6.QtNetwork import QNetworkInterface
    except ImportError as problem:
        raise Refusal(f"The network adapters cannot be listed ({problem}). Set {_VARIABLE} instead.") from problem

    flags, types = QNetworkInterface.InterfaceFlag, QNetworkInterface.InterfaceType
    return [
        Interface(
            adapter.humanReadableName(),
            entry.ip().toString(),
            "wifi" if adapter.type() == types.Wifi else "cable" if adapter.type() == types.Ethernet else "other",
        )
        for adapter in QNetworkInterface.allInterfaces()
        if adapter.flags() & flags.IsUp and adapter.flags() & flags.IsRunning
        for entry in adapter.addressEntries()
        if "." in entry.ip().toString()
    ]
