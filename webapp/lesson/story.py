"""What a page says about its state: one sentence that leads, and a few that explain."""

from typing import NamedTuple


class Story(NamedTuple):
    headline: str
    detail: str = ""
    stress: str = ""
    """The words of the headline to set in the newest tile's colour."""

    @property
    def parts(self) -> tuple[str, str, str]:
        return self.headline.partition(self.stress) if self.stress else (self.headline, "", "")
