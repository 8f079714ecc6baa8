"""Purses, visits, nights and recaps."""
