"""From matches to findings, and from findings to the comment and its labels."""
