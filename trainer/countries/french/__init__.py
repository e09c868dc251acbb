"""Addresses as they are written in French: in France, and in Québec."""
