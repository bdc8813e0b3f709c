"""The demo: sample issues, a fake GitHub, and the real service between them."""
