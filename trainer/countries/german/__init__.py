"""Addresses as they are written in German."""
