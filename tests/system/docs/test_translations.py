import os
import re
import shutil
import subprocess
import sys

import polib
import pytest

from tests.support import ROOT
from tests.support.requirements import require

CATALOGS = sorted((ROOT / "config" / "locale").rglob("*.po"))
SOURCES = [path.parent for path in ROOT.glob("*/__init__.py") if path.parent.name != "tests"] + [ROOT / "templates"]
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[+\d.]*[sdrf]|\{\w+\}")

every_catalog = pytest.mark.parametrize("path", CATALOGS, ids=lambda path: f"{path.parts[-3]}/{path.name}")


def entries(path):
    return [entry for entry in polib.pofile(str(path)) if not entry.obsolete]


def source_of(entry):
    return entry.msgctxt or "", entry.msgid, entry.msgid_plural


def translations_of(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def test_there_is_a_catalog_for_every_language_but_english(settings):
    languages = {path.parts[-3].lower().replace("_", "-") for path in CATALOGS}
    assert languages == {code for code, _ in settings.LANGUAGES} - {"en"}


@every_catalog
def test_nothing_is_untranslated_or_fuzzy(path):
    assert [entry.msgid for entry in entries(path) if entry.fuzzy or not all(translations_of(entry))] == []


@every_catalog
def test_a_translation_has_the_placeholders_of_its_source(path):
    for entry in entries(path):
        wanted = set(PLACEHOLDER.findall(entry.msgid_plural or entry.msgid))
        for text in filter(None, translations_of(entry)):
            assert set(PLACEHOLDER.findall(text)) == wanted, entry.msgid


@every_catalog
def test_the_compiled_catalog_is_fresh(path):
    compiled = {source_of(entry): translations_of(entry) for entry in polib.mofile(str(path.with_suffix(".mo")))}
    written = {source_of(entry): translations_of(entry) for entry in entries(path) if entry.translated()}
    assert compiled == written, "run `make messages`"


@pytest.mark.parametrize("domain", ["django", "djangojs"])
def test_no_string_of_the_source_is_missing_from_the_catalogs(domain, tmp_path):
    require(shutil.which("xgettext"), "GNU gettext is not installed")
    for source in SOURCES:
        shutil.copytree(source, tmp_path / source.name, ignore=shutil.ignore_patterns("locale", "__pycache__"))
    (tmp_path / "locale").mkdir()
    # Without our settings, whose LOCALE_PATHS would send the result to the checkout.
    environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    command = [sys.executable, "-m", "django", "makemessages", "--locale", "zh_Hans", "--domain", domain]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True, capture_output=True)

    extracted = {source_of(entry) for path in tmp_path.rglob(f"{domain}.po") for entry in entries(path)}
    known = {source_of(entry) for path in CATALOGS if path.stem == domain for entry in entries(path)}
    assert extracted or not known
    assert extracted - known == set(), "run `make messages`, and translate what is new"
