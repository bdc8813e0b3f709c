"""Fetches the facts that conditions ask for: from a provider's repository, and from earlier issues."""
