"""Where a repository keeps its own files, and how large they may be."""

import codecs
import re

SETTINGS_PATH = ".github/firstreply.yml"
SETTINGS_PATHS = (SETTINGS_PATH, ".github/firstreply.yaml")
RESPONSES_DIR = ".github/firstreply"
RESPONSE_SUFFIX = ".md"
EXAMPLES_SUFFIX = ".examples.yml"

# The count and the total apply to each layer, and leave out examples.
MAX_FILES = 200
MAX_FILE_BYTES = 64 * 1024
MAX_TOTAL_BYTES = 1024 * 1024

RESPONSE_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,79}")


def is_own_file(path: str) -> bool:
    """Whether a path in a repository is its settings, a response or a response's examples."""
    folder, _, name = path.rpartition("/")
    if folder == RESPONSES_DIR:
        return name.endswith((RESPONSE_SUFFIX, EXAMPLES_SUFFIX)) and name.lower() != "readme.md"
    return path in SETTINGS_PATHS


def id_of(path: str) -> str:
    """The id of the response that a response file or an examples file belongs to."""
    return path.rpartition("/")[2].removesuffix(EXAMPLES_SUFFIX).removesuffix(RESPONSE_SUFFIX)


def decode_file(content: bytes) -> str:
    """Decodes UTF-8, or UTF-16 as Windows shells write it. The rulebook names the line of any other byte."""
    is_wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return content.decode("utf-16" if is_wide else "utf-8-sig", errors="replace")
