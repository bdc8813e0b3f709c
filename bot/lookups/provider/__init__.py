"""Answers lookups from a provider's repository: its docs at each release, and its source."""
