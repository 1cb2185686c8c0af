"""Updates the catalogues from the source, and lists what they lack.

python -m tools.translations [NEW_LOCALE ...]
"""

import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from sapper.translations import FILES, FOLDER
from tools.translations.check import faults
from tools.translations.extract import extract

SHOWN = 20


def update(file: Path, source: Catalog) -> Catalog:
    """A changed message keeps its old translation, marked as fuzzy for a person to check."""
    if file.exists():
        with file.open("rb") as old:
            catalog = read_po(old)
    else:
        catalog = Catalog(file.stem, project="Sapper", header_comment="", fuzzy=False)
    catalog.update(source, update_creation_date=False)
    with file.open("wb") as new:
        write_po(new, catalog, width=100, ignore_obsolete=True, include_lineno=False)
    return catalog


def main(new_locales: list[str]) -> int:
    source, total = extract(), 0
    for file in (*FILES.values(), *(FOLDER / f"{it.replace('-', '_')}.po" for it in new_locales)):
        found = list(faults(update(file, source), source))
        print(
            f"{file.name}: {len(source)} messages, {len(found)} to mend", *found[:SHOWN], sep="\n  "
        )
        total += len(found)
    return 1 if total else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
