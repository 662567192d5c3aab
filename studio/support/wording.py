"""Small pieces of the messages that every layer writes."""


def counted(count: int, noun: str, plural: str = "") -> str:
    """Such as "1 square" and "1,200 squares"."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
