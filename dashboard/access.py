"""What visitors may do. A dashboard that other computers can reach is read-only."""

import os
import re
from ipaddress import ip_address

import streamlit as st

_PATH = re.compile(r"""(?<![\w/:.])(~/|/[^\s/]+/|[A-Za-z]:[\\/]|\\\\)[^'"”\n]*""")


def is_read_only() -> bool:
    """Say whether to withhold jobs, downloads, local paths, corpus lines, imports and deletes."""
    asked = os.environ.get("ANNE_READ_ONLY", "") not in {"", "0"}
    return asked or not is_loopback(st.get_option("server.address") or "")


def is_loopback(address: str) -> bool:
    """Say whether only this computer can reach an address. No address means every interface."""
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return address.lower() == "localhost"


def fit_to_show(message: str) -> str:
    """Cut local paths out of a message for a room. A path may hold spaces, so much is cut."""
    return _PATH.sub("…", message) if is_read_only() else message
