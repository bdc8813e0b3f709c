"""Functions for a sandbox's process, which must be able to import them."""

import time


def burn(rulebook, seconds):
    """Uses this much processor time."""
    until = time.process_time() + seconds
    while time.process_time() < until:
        pass
    return seconds
