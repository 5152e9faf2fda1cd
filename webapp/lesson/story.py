"""What a page says about its state: one sentence that leads, and a few that explain."""

from typing import NamedTuple

from webapp.text.language import N_

PHASES = {"divide": N_("Divide"), "conquer": N_("Conquer"), "combine": N_("Combine")}


class Story(NamedTuple):
    headline: str
    detail: str = ""
    stress: str = ""
    """The words of the headline to emphasise."""
    phase: str = ""
    """Which of PHASES the step belongs to, if any."""

    @property
    def parts(self) -> tuple[str, str, str]:
        """The headline before the stressed words, those words, and the rest."""
        return self.headline.partition(self.stress) if self.stress else (self.headline, "", "")
