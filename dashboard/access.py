"""What visitors may do. A dashboard that other computers can reach is read-only."""

from ipaddress import ip_address

import streamlit as st


def is_read_only() -> bool:
    """Say whether to withhold jobs, downloads, local paths, corpus lines, imports and deletes."""
    return not is_loopback(st.get_option("server.address") or "")


def is_loopback(address: str) -> bool:
    """Say whether only this computer can reach an address. No address means every interface."""
    try:
        return ip_address(address).is_loopback
    except ValueError:
        return address.lower() == "localhost"
