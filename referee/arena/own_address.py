"""How other machines reach this one."""

import socket

import psutil


def own_address() -> str:
    """The likeliest one by which another machine can reach this one."""
    is_up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        each.address
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in is_up
        and each.family == socket.AF_INET
        and not each.address.startswith(("127.", "169.254."))
    ]
    return str(found[0]) if found else "127.0.0.1"
