"""Pools and rolls."""
