"""`tromino lesson`."""

from pathlib import Path

import click

from webapp.cli.console import save
from webapp.inputs.query import InputError, Query
from webapp.text.language import LANGUAGES, _, language


@click.command()
@click.option(
    "-o", "--output", metavar="FILE", required=True, help="A .html or .pptx file to write."
)
@click.option(
    "--lang",
    type=click.Choice(list(LANGUAGES), case_sensitive=False),
    default="en",
    help="The language of the words. Default: en.",
)
@click.option("--code", metavar="python|c|java", help="The program's language. Default: python.")
def lesson(output: str, lang: str, code: str | None) -> None:
    """Save the lesson as a web page or a PowerPoint deck.

    Either is one file, which needs no server and no network.
    """
    from webapp.app import create_app
    from webapp.pages.lecture import FORMATS, lecture_file
    from webapp.pages.lecture.state import Lecture

    language.set(lang)
    path = Path(output)
    ending = path.suffix[1:].lower()
    if ending not in FORMATS:
        raise InputError(_("The file's name must end in .html or .pptx."))
    lecture = Lecture.parse(Query.of({"code": code}))
    with create_app().test_request_context():
        save(path, [lecture_file(lecture, ending, alone=True)])
