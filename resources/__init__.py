"""Rule packs, samples, icons and fonts."""

from pathlib import Path

ROOT = Path(__file__).parent
