"""What goes into a download. `.ci/run` builds one and tries it."""

import pytest

from download import contents, notices, wine
from maps.base.errors import Refusal


def test_what_is_found_by_name_is_taken_along():
    assert {"rules.fnff.system", "rules.fudge", "rules.samples.nightclub"} <= set(contents.modules())
    folders = {folder.replace("\\", "/") for _, folder in contents.data_files()}
    assert {"assets", "assets/licences", "qtawesome/fonts"} <= folders


def test_the_tools_of_development_stay_out_and_the_libraries_stay_in():
    excluded = set(contents.excluded_modules())
    assert {"pytest", "hypothesis"} <= excluded
    assert not excluded & {"desktop", "numpy", "pydantic_core", "et_xmlfile", "shiboken6"}


@pytest.mark.parametrize(
    ("file", "wanted"),
    [
        ("icuuc.dll", False),
        ("PySide6/translations/qtbase_de.qm", False),
        ("PySide6/Qt/lib/libicuuc.so.73", True),
        ("PySide6/plugins/imageformats/qwebp.dll", True),
        ("assets/translations/de.json", True),
    ],
)
def test_only_what_is_never_used_is_dropped(file, wanted):
    assert contents.is_wanted(file) == wanted


def test_every_library_has_its_licence_in_the_download():
    sections = dict(section.split(" =====\n", 1) for section in ("\n" + notices.text()).split("\n===== ")[1:])
    assert "MIT License" in sections["Enfilade"]
    for library in contents.libraries().values():
        assert sections[f"{library.name} {library.version}"].strip()


def test_a_cached_folder_is_made_again_only_when_unfinished_or_out_of_date(tmp_path):
    made = []

    def fill(folder):
        folder.mkdir()
        made.append(folder)

    def fail(folder):
        folder.mkdir()
        raise Refusal("No network.")

    with pytest.raises(Refusal):
        wine._make(tmp_path / "libraries", "numpy", fail)
    for wanted, times in (("numpy", 1), ("numpy", 1), ("numpy scipy", 2)):
        wine._make(tmp_path / "libraries", wanted, fill)
        assert len(made) == times
