from studio.render.typeset import clue_words, wrap


def test_an_enumeration_is_never_alone_on_a_line():
    def measure(text, bold, italic):
        return len(text)

    lines = wrap(clue_words("Wild shore (2,3)", measure), 12, measure)
    assert ["".join(part[0] for word in line for part in word.parts) for line in lines] == ["Wild ", "shore (2,3)"]
