; Installs for one user, so it needs no administrator. The data is in %LOCALAPPDATA%\garbage-league, which it never touches.
Target amd64-unicode
!include MUI2.nsh

!define NAME "Garbage League"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\GarbageLeague"
!define PYTHONW "$INSTDIR\python\pythonw.exe"
!define LAUNCHER "-m league.launcher"

Name "${NAME}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
BrandingText "${NAME} ${VERSION}"

!define MUI_ICON icon.ico
!define MUI_UNICON icon.ico
!define MUI_WELCOMEPAGE_TEXT "This installs ${NAME} for you alone. It needs no administrator and no internet.$\n$\nIf you have an earlier version, your clubs and scores are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TEXT "${NAME} is in the Start menu. It opens in your browser."
!define MUI_FINISHPAGE_RUN "${PYTHONW}"
!define MUI_FINISHPAGE_RUN_PARAMETERS "${LAUNCHER}"
!define MUI_FINISHPAGE_RUN_TEXT "Start it now"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your clubs, scores and backups stay in $LOCALAPPDATA\garbage-league."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows does not let a program be opened for writing while it runs.
!macro REMOVE_PYTHON
  look_again:
    IfFileExists "$INSTDIR\python\python.exe" 0 is_stopped
    ClearErrors
    FileOpen $0 "$INSTDIR\python\python.exe" a
    IfErrors is_running
    FileClose $0
    Goto is_stopped
  is_running:
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${NAME} is running. Open it from the Start menu, and choose This laptop, then Stop. Then click Retry." /SD IDCANCEL IDRETRY look_again
    Abort "Nothing was changed."
  is_stopped:
    ; Files of an earlier release must not stay, or Python could import them.
    RMDir /r "$INSTDIR\python"
!macroend

Section
  !insertmacro REMOVE_PYTHON
  SetOutPath "$INSTDIR\python"
  File /r "${PYTHON}/*"
  SetOutPath "$INSTDIR"
  File icon.ico
  File garbage-league.cmd
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PYTHONW}" "${LAUNCHER}" "$INSTDIR\icon.ico"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "${NAME}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\icon.ico"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro REMOVE_PYTHON
  Delete "$SMPROGRAMS\${NAME}.lnk"
  Delete "$INSTDIR\icon.ico"
  Delete "$INSTDIR\garbage-league.cmd"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
