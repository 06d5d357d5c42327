import configparser
import shlex
import sys

import pytest


@pytest.mark.skipif(not sys.platform.startswith("linux"), reason="Desktop entries are Linux's.")
def test_the_menu_entry_starts_this_python_and_can_be_removed(retina, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr("sys.executable", "/my tools/100%/python")
    assert retina("desktop").exit_code == 0
    (entry := configparser.RawConfigParser()).read(tmp_path / "applications/retina.desktop", "utf-8")
    assert shlex.split(entry["Desktop Entry"]["Exec"])[:3] == ["/my tools/100%%/python", "-m", "retina_app"]
    assert (tmp_path / f"icons/hicolor/scalable/apps/{entry['Desktop Entry']['Icon']}.svg").exists()
    assert retina("desktop --remove").exit_code == 0
    assert list(tmp_path.rglob("retina.*")) == []


def test_elsewhere_it_points_to_the_installer(retina, monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    assert "use the installer" in retina("desktop").stderr
