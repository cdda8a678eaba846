from tests.desktop.files.conftest import other, qts_own_file_dialogs  # noqa: F401
