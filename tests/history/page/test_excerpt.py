from bot.history.page.excerpt import marked_title, sections
from bot.model import Evidence
from bot.reading.secrets import BY_FORM


def marks(text, line, fragment):
    found = sections(text, [Evidence(line=line, text=fragment)], BY_FORM)
    return [piece for section in found for piece, marked in section.pieces if marked]


def test_the_evidence_is_marked_on_its_own_line():
    assert sections("a = 1\r\nb a = 1", [Evidence(line=2, text="a = 1")], BY_FORM)[0].pieces == (
        ("a = 1\nb ", False),
        ("a = 1", True),
    )


def test_evidence_is_found_through_a_box_and_colours():
    text = "x\n│ Error: \x1b[1mthe widget is\x1b[0m\n│ jammed again\n│ the end"
    assert marks(text, 2, "widget is jammed") == ["widget is\n│ jammed"]


def test_evidence_in_other_words_marks_its_line():
    assert marks("one\nsize = var.size\nthree", 2, "something else entirely") == ["size = var.size"]


def test_what_is_far_from_the_evidence_is_folded_and_nothing_is_dropped():
    text = "\n".join(f"line {n}" for n in range(1, 41))
    found = sections(text, [Evidence(line=20, text="line 20")], BY_FORM)
    assert [(section.lines, section.folded) for section in found] == [(15, True), (9, False), (16, True)]
    assert "\n".join("".join(piece for piece, _ in section.pieces) for section in found) == text


def test_a_secret_over_several_lines_goes_and_shifts_nothing():
    text = "-----BEGIN PRIVATE KEY-----\nhunter2\nhunter2\n-----END PRIVATE KEY-----\njam\njam here"
    assert "hunter2" not in str(sections(text, [], BY_FORM))
    assert marks(text, 6, "jam here") == ["jam here"]


def test_evidence_in_the_title():
    assert marked_title("A jam", [Evidence(line=0, text="jam")], BY_FORM) == (("A ", False), ("jam", True))
