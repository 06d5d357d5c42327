"""Adds a folder to the user's PATH, or removes it. The installer runs this: user_path.py add|remove FOLDER

NSIS cuts strings at 1024 characters, so it would damage a long PATH.
"""

import sys
import winreg

action, folder = sys.argv[1:]
with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
    try:
        folders = winreg.QueryValueEx(key, "Path")[0].split(";")
    except FileNotFoundError:
        folders = []
    folders = [each for each in folders if each and each.casefold() != folder.casefold()]
    if action == "add":
        folders.append(folder)
    winreg.SetValueEx(key, "Path", 0, winreg.REG_EXPAND_SZ, ";".join(folders))
