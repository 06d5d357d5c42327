; Installs Retina for one user, with no administrator. build_windows.py defines VERSION, BUNDLE, ICON and OUT.

Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
SetCompressorDictSize 64

!include MUI2.nsh
!include LogicLib.nsh
!include WinMessages.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Retina"
!define FILE_TYPE "Retina.Project"
!define PYTHON '"$INSTDIR\python\python.exe"'

Name "Retina"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Retina"
BrandingText "Retina ${VERSION}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Retina.exe"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE French

LangString CLOSE_RETINA ${LANG_ENGLISH} "Retina is running. Close it, then try again."
LangString CLOSE_RETINA ${LANG_FRENCH} "Retina est en cours d’exécution. Fermez-le, puis réessayez."
LangString COMPILING ${LANG_ENGLISH} "Compiling the learning rules for this computer…"
LangString COMPILING ${LANG_FRENCH} "Compilation des règles d’apprentissage pour cet ordinateur…"

; A running program's file cannot be opened for writing.
!macro WaitUntilClosed
  ${Do}
    ClearErrors
    FileOpen $0 "$INSTDIR\python\python3.dll" a
    ${IfNot} ${Errors}
      FileClose $0
      ${ExitDo}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION $(CLOSE_RETINA) /SD IDCANCEL IDCANCEL`
      Abort
    ${EndIf}
  ${Loop}
!macroend

; Only what Retina installed: files that the user saved in its folder stay.
!macro RemoveProgram
  RMDir /r "$INSTDIR\python"
  RMDir /r "$INSTDIR\licences"
  Delete "$INSTDIR\bin\retina.exe"
  Delete "$INSTDIR\bin\perceptron.exe"
  RMDir "$INSTDIR\bin"
  Delete "$INSTDIR\Retina.exe"
!macroend

!macro TellWindows
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; file types have changed
!macroend

Section
  ${If} ${FileExists} "$INSTDIR\python\user_path.py" ; an earlier version, whose files must not mix with ours
    !insertmacro WaitUntilClosed
    !insertmacro RemoveProgram
  ${EndIf}
  SetOutPath "$INSTDIR"
  File /r "${BUNDLE}\*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"

  SetOutPath "$DOCUMENTS" ; where the shortcut starts
  CreateShortcut "$SMPROGRAMS\Retina.lnk" "$INSTDIR\Retina.exe"
  WriteRegStr HKCU "Software\Classes\.retina" "" "${FILE_TYPE}"
  WriteRegStr HKCU "Software\Classes\${FILE_TYPE}" "" "Retina"
  WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\DefaultIcon" "" "$INSTDIR\Retina.exe,0"
  WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\shell\open\command" "" '"$INSTDIR\Retina.exe" "%1"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Retina"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\Retina.exe,0"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
  nsExec::Exec '${PYTHON} "$INSTDIR\python\user_path.py" add "$INSTDIR\bin"'
  !insertmacro TellWindows

  DetailPrint $(COMPILING)
  nsExec::Exec '${PYTHON} -m retina_app.learning.warm_up'
  nsExec::Exec '${PYTHON} -c "import retina_app.gui.app"' ; writes the window's .pyc files
SectionEnd

Section Uninstall
  ${If} ${FileExists} "$INSTDIR\python\user_path.py"
    !insertmacro WaitUntilClosed
    nsExec::Exec '${PYTHON} "$INSTDIR\python\user_path.py" remove "$INSTDIR\bin"'
    !insertmacro RemoveProgram
  ${EndIf}
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  RMDir /r "$LOCALAPPDATA\retina\Cache"
  Delete "$SMPROGRAMS\Retina.lnk"
  DeleteRegKey HKCU "Software\Classes\.retina"
  DeleteRegKey HKCU "Software\Classes\${FILE_TYPE}"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  !insertmacro TellWindows
SectionEnd
