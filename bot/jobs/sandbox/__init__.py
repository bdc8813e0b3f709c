"""Child processes that hold repositories' own responses, which are strangers' work."""
