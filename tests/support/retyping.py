"""The ways in which people retype an issue. None of them changes what it says."""

import json
import re
import textwrap

FENCE = re.compile(r"^```(\w*)\n(.*?)\n```$", re.DOTALL | re.MULTILINE)


def _wrapped(text, width):
    lines = (textwrap.wrap(line, width, break_long_words=False) or [""] for line in text.split("\n"))
    return "\n".join(part for line in lines for part in line)


def _prefixed(text, prefix, suffix=""):
    return "\n".join(f"{prefix}{line}{suffix}" for line in text.split("\n"))


def _numbered(text, prefix):
    return "\n".join(prefix.format(number) + line for number, line in enumerate(text.split("\n"), 8))


def _boxed(text):
    return f"╷\n{_prefixed(_wrapped(text, 72), '│ ')}\n╵"


def _coloured(text):
    return _prefixed(
        text.replace("Error: ", "\x1b[1m\x1b[31mError: \x1b[0m\x1b[1m", 1), "\x1b[31m", "\x1b[0m"
    )


ERRORS = {
    "as it is": lambda text: text,
    "boxed": _boxed,
    "wrapped": lambda text: _wrapped(text, 58),
    "cut at a fixed width": lambda text: re.sub(r"(.{80})(?=.)", "\\1\n", text),
    "flattened": lambda text: " ".join(text.split()),
    "boxed and flattened": lambda text: " ".join(_boxed(text).split()),
    "coloured": lambda text: _coloured(_boxed(text)),
    "coloured without ESC": lambda text: _coloured(_boxed(text)).replace("\x1b", ""),
    "behind timestamps": lambda text: _prefixed(_boxed(text), "2025-03-04T10:11:12.1234567Z "),
    "behind Terragrunt": lambda text: _prefixed(_boxed(text), "10:11:12.123 STDERR terraform: "),
    "behind a stack's name": lambda text: _prefixed(_boxed(text), "dev-stack  "),
    "with the box lost to an encoding": lambda text: re.sub("[│╷╵]", "?", _boxed(text)),
    "with linked line numbers": lambda text: _numbered(
        _boxed(text), "[{0}](https://ci.example/job/2#step:5:{0})"
    ),
    "JSON-escaped": lambda text: json.dumps({"@level": "error", "@message": text}),
    "boxed in JSON": lambda text: json.dumps({"stderr": _coloured(_boxed(text))}),
}
CONFIGURATION = {
    "as it is": lambda text: text,
    "on one line": lambda text: text if re.search(r"#|//|<<", text) else " ".join(text.split()),
    "without indentation": lambda text: re.sub(r"(?m)^ +", "", text),
    "as a diff": lambda text: _prefixed(text, "+"),
    "with line numbers": lambda text: _numbered(text, "{:6}\t") if text.count("\n") > 1 else text,
    "with tabs": lambda text: text.replace("  ", "\t"),
}
BLOCKS = {
    "fenced": lambda text: f"```\n{text}\n```",
    "in an hcl fence": lambda text: f"```hcl\n{text}\n```",
    "in a tilde fence": lambda text: f"~~~\n{text}\n~~~",
    "in a form's fence and its own": lambda text: (
        f"```shell\n```console\n{text}\n```\n```\n\n### References\n"
    ),
    "unfenced": lambda text: f"\n{text}\n",
    "indented": lambda text: f"\n{_prefixed(text, '    ')}\n",
    "quoted": lambda text: f"\n{_prefixed(text, '> ')}\n",
    "in details": lambda text: f"<details><summary>More</summary>\n\n```\n{text}\n```\n\n</details>",
    "under the wrong heading": lambda text: f"\n### Important Factoids\n\n{text}\n",
}
BODIES = {
    "as it is": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "curly quotes": lambda text: re.sub(r'"([^"\n]*)"', "“\\1”", text).replace("'", "’"),
    "all quoted": lambda text: _prefixed(text, "> "),
}


def retype(body, *, error="as it is", configuration="as it is", block="fenced", whole="as it is"):
    """Retypes each fenced block that holds one error or only HCL, and then the whole body."""

    def retyped(fence):
        text = fence[2]
        if re.match(r"(?:╷\n)?(?:│ )?Error: ", text) and len(re.findall(r"(?m)^(?:│ )?Error: ", text)) == 1:
            return BLOCKS[block](ERRORS[error](re.sub(r"(?m)^│ ?|^╷\n|\n╵", "", text)))
        if re.match(r"(?:resource|data|module|provider|variable|locals|terraform)\b[^\n]*\{", text):
            return BLOCKS[block](CONFIGURATION[configuration](text))
        return fence[0]

    return BODIES[whole](FENCE.sub(retyped, body))
