"""The routes that the stand-in serves, named as in GitHub's OpenAPI description."""
