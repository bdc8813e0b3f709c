"""From a reply and the issue's state to the writes that are still missing."""
