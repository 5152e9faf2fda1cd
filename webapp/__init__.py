"""What faces a person: pages, pictures, text formats, translations and the command line."""

from pathlib import Path

_HERE = Path(__file__).parent
ROOT = _HERE if (_HERE / "templates").is_dir() else _HERE.parent
"""The folder that holds `templates` and `static`: this one in a wheel, its parent in a checkout."""
