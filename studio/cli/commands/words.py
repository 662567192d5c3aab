"""`words`: search a word list."""

from pathlib import Path

import click

from studio.cli.inputs import read_list
from studio.cli.messages import tell, telling_if_slow
from studio.support.wording import counted


@click.command(short_help="Search a word list by pattern, anagram or regex.")
@click.argument("pattern")
@click.argument("path", metavar="[DICT]", required=False, type=click.Path(path_type=Path))
@click.option("-a", "--anagram", "is_anagram", is_flag=True, help="Find anagrams. ? is a blank, * any more letters.")
@click.option("-r", "--regex", "is_regex", is_flag=True, help="Read PATTERN as a regular expression.")
@click.option("-d", "--define", "with_definitions", is_flag=True, help="Show each word's definitions.")
@click.option("--min-score", type=int, help="Lowest score shown. [default: 50 with the built-in list, else none]")
@click.option("-n", "--limit", type=click.IntRange(min=0), default=0, help="Show only so many. [default: all]")
def command(
    pattern: str,
    path: Path | None,
    is_anagram: bool,
    is_regex: bool,
    with_definitions: bool,
    min_score: int | None,
    limit: int,
) -> None:
    """List the words that match PATTERN, best first, as WORD;SCORE.

    In a pattern, ? is any letter, * any run of letters, [AEIOU] or [^AEIOU] a choice, @ a vowel and # a consonant.
    Put it in quotes, as in 'A?R*'. Without DICT, it searches the lists that the window uses, with your edits.
    """
    from studio.words import Library, Mode, default_floor, define, search

    if is_anagram and is_regex:
        raise click.UsageError("Choose one of --anagram and --regex.")
    if path:
        words, floor = read_list(path), default_floor(path)
        notes = [words.report.summary()]
    else:
        stack = Library().stack()
        words, floor, notes = stack.words, Library().default_floor(), list(stack.problems.values())
    floor = floor if min_score is None else min_score
    mode = Mode.ANAGRAM if is_anagram else Mode.REGEX if is_regex else Mode.PATTERN
    with telling_if_slow("Searching. Ctrl+C stops it."):
        matches, total = search(words.at_least(floor), pattern, mode, limit or None)
    lines = []
    for word, score in matches:
        lines.append(f"{word};{score}\n")
        if with_definitions:
            lines += [f"    {headword} ({part}): {text}\n" for headword, part, text in define(word)]
    click.echo("".join(lines), nl=False)
    notes.append(counted(total, "match", "matches") + ("" if floor is None else f" scoring {floor} or more"))
    tell("\n".join(filter(None, notes)))
