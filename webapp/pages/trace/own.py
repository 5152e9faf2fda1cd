"""A student's own program, whose text the address carries."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from werkzeug.utils import cached_property

from solver import Tiling
from solver.programs.excerpt import needed
from solver.programs.parsing import language_of, tidied
from solver.programs.recording import record
from solver.programs.results import Event, ProgramVerdict, Recording, Role, Undecided
from solver.programs.verdict import judge
from webapp.homework.source import explain_doubt, explain_wrong
from webapp.inputs.query import InputError, Query
from webapp.inputs.source import packed, unpacked
from webapp.lesson.listings import Listing, Mark, highlighted
from webapp.lesson.story import Story
from webapp.lesson.trace import board, story
from webapp.lesson.trace.timeline import Timeline
from webapp.pages.trace.program import StepView, TracedProgram, stack_marks
from webapp.text.language import _, listed, ngettext, sentences
from webapp.web import heavy

_MAX_LINE = 10**5


def trace_fields(
    text: str, verdict: ProgramVerdict, roles: Sequence[Role] = ()
) -> dict[str, object]:
    """The parameters of /trace for a checked program, at the step that goes wrong if one does.

    `roles` are the meanings that the student gave to the function's parameters. The result is
    empty if the program cannot be stepped.
    """
    if verdict.doubt or not (source := packed(needed(text))):
        return {}
    fields: dict[str, object] = {}
    if failure := verdict.failure:
        k = failure.side.bit_length() - 1
        fields = {"k": k, **failure.special._asdict(), "step": "wrong"}
    own = OwnProgram(Tiling(1, 0, 0), source, verdict.calling, tuple(roles), verdict.lines)
    return fields | {name: value for name, value in own.fields().items() if value}


@dataclass(frozen=True)
class OwnProgram(TracedProgram):
    source: str
    """The program's text, packed."""
    calling: str
    """How to call the function, in the short code that the verdict gave."""
    roles: tuple[Role, ...]
    lines: tuple[int, ...]
    """The lines that a fix is known to change."""
    fix: str = ""
    """The fix, once the student has asked for it: packed lines of the form `number:code`."""

    KS: ClassVar = range(1, 5)
    NAME: ClassVar = "own"

    @classmethod
    def parse(cls, query: Query, tiling: Tiling) -> Self:
        def items(name: str) -> list[Query]:
            return [Query([(name, one)]) for one in query.text(name).split(",") if one]

        roles = tuple(Role(one.choice("roles", list(Role))) for one in items("roles"))
        lines = tuple(one.number("line", 1, _MAX_LINE) for one in items("line"))
        return cls(
            tiling, query.text("source"), query.text("call"), roles, lines, query.text("fix")
        )

    def fields(self) -> dict[str, object]:
        lists = {"roles": ",".join(self.roles), "line": ",".join(map(str, self.lines))}
        return {"call": self.calling, **lists, "fix": self.fix, "source": self.source}

    def without_answer(self) -> Self:
        return replace(self, fix="") if self.fix else self

    @cached_property
    def text(self) -> str:
        return tidied(unpacked(self.source))

    @cached_property
    def listing(self) -> Listing:
        """Blank lines are hidden. Most are what is left of comments and unused code."""
        lines = enumerate(self.text.split("\n"), 1)
        essential = {number for number, line in lines if line.strip()}
        return highlighted(self.text, language_of(self.text) or "text", essential)

    @cached_property
    def _recording(self) -> Recording:
        try:
            return record(self.text, self.tiling.side, self.tiling.special, self.calling)
        except Undecided as error:
            raise InputError(sentences(*explain_doubt(error.doubt))) from error

    @cached_property
    def timeline(self) -> Timeline:
        steps, _wrong, base = self._recording
        finishes = steps[-1].event is Event.RETURN and len(steps[-1].stack) == 1
        return Timeline(steps, self.tiling.side, self.tiling.special, finishes, base)

    @property
    def base(self) -> int:
        return self._recording.base

    @property
    def wrong_step(self) -> int | None:
        return self._recording.wrong.step if self._recording.wrong else None

    def after(self, action: Query) -> TracedProgram | None:
        if "fix" not in action:
            return None
        if not action.flag("fix"):
            return replace(self, fix="")
        edits = heavy.run(judge, self.text, self.roles, large=True).fix
        if not edits:
            raise InputError(_("No small change makes this program pass every board."))
        lines = (f"{edit.line}:{new.strip()}" for edit in edits for new in edit.after.split("\n"))
        return replace(self, fix=packed("\n".join(lines)))

    def story(self, step: int) -> Story:
        wrong = self._recording.wrong
        if wrong and step == wrong.step:
            headline, detail = explain_wrong(wrong, self.base)
            return Story(headline, sentences(detail, self._cause(wrong.line)))
        if wrong and step == len(self.timeline.steps):
            return Story(_("Done, but the board is wrong."), story.faults(self.timeline))
        return story.narrate(self.timeline, step)

    def _cause(self, symptom: int) -> str:
        """Where the bug is, if that is not the line on which the run goes wrong."""
        if self.lines in ((), (symptom,)):
            return ""
        return ngettext(
            "The bug is on line {lines}.",
            "The bug is on lines {lines}.",
            len(self.lines),
            lines=listed([*map(str, self.lines)]),
        )

    def shown(self, step: int) -> StepView:
        timeline, wrong = self.timeline, self._recording.wrong
        scene, marks = board.step_scene(timeline, step), stack_marks(timeline, step, self.listing)
        tags, is_wrong = board.off_board_tags(timeline, step, scene), step == self.wrong_step
        if wrong and is_wrong:
            scene = board.with_faults(scene, wrong.squares)
            marks = {name: Mark() for name in marks} | {str(wrong.line): Mark(current=True)}
        for name in map(str, self.lines or ([wrong.line] if wrong and is_wrong else [])):
            marks[name] = marks.get(name, Mark())._replace(wrong=True)
        eyebrow = _("First wrong step") if is_wrong else _("Your program, line by line")
        variables = board.variable_table(timeline, step)
        return StepView(
            scene, self.listing, self._with_fix(marks), eyebrow, is_wrong, tuple(tags), variables
        )

    def _with_fix(self, marks: dict[str, Mark]) -> dict[str, Mark]:
        new_lines: dict[str, list[str]] = {}
        for entry in unpacked(self.fix).split("\n") if self.fix else []:
            name, _colon, code = entry.partition(":")
            new_lines.setdefault(name, []).append(code)
        return marks | {
            name: marks.get(name, Mark())._replace(wrong=True, fix="\n".join(codes))
            for name, codes in new_lines.items()
        }
