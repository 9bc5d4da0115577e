; -*- coding: utf-8 -*-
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
!define MUI_WELCOMEPAGE_TEXT "$(WELCOME)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TEXT "$(FINISHED)"
!define MUI_FINISHPAGE_RUN "${PYTHONW}"
!define MUI_FINISHPAGE_RUN_PARAMETERS "${LAUNCHER}"
!define MUI_FINISHPAGE_RUN_TEXT "$(START_NOW)"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(REMOVES)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
; Windows' own language chooses among these, whatever its country. The first is for every other language.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Spanish
!insertmacro MUI_LANGUAGE French

; The Spanish and French are model-translated, and have not been checked by a native speaker.
LangString WELCOME ${LANG_ENGLISH} "This installs ${NAME} for you alone. It needs no administrator and no internet.$\n$\nIf you have an earlier version, your clubs and scores are kept."
LangString WELCOME ${LANG_SPANISH} "Esto instala ${NAME} solo para ti. No hacen falta permisos de administración ni internet.$\n$\nSi tienes una versión anterior, tus clubes y sus puntos se conservan."
LangString WELCOME ${LANG_FRENCH} "Ce programme installe ${NAME} rien que pour toi. Il ne faut ni droits d’administration ni internet.$\n$\nSi tu as une version plus ancienne, tes clubs et leurs scores sont conservés."
LangString FINISHED ${LANG_ENGLISH} "${NAME} is in the Start menu. It opens in your browser."
LangString FINISHED ${LANG_SPANISH} "${NAME} está en el menú Inicio. Se abre en tu navegador."
LangString FINISHED ${LANG_FRENCH} "${NAME} est dans le menu Démarrer. Il s’ouvre dans ton navigateur."
LangString START_NOW ${LANG_ENGLISH} "Start it now"
LangString START_NOW ${LANG_SPANISH} "Abrirlo ahora"
LangString START_NOW ${LANG_FRENCH} "Le lancer maintenant"
LangString REMOVES ${LANG_ENGLISH} "This removes the program. Your clubs, scores and backups stay in $LOCALAPPDATA\garbage-league."
LangString REMOVES ${LANG_SPANISH} "Esto elimina el programa. Tus clubes, puntos y copias de seguridad se quedan en $LOCALAPPDATA\garbage-league."
LangString REMOVES ${LANG_FRENCH} "Le programme va être supprimé. Tes clubs, scores et sauvegardes restent dans $LOCALAPPDATA\garbage-league."
LangString IS_RUNNING ${LANG_ENGLISH} "${NAME} is running. Open it from the Start menu, and choose This laptop, then Stop. Then click Retry."
LangString IS_RUNNING ${LANG_SPANISH} "${NAME} está en marcha. Ábrelo desde el menú Inicio y elige «Este portátil» y «Detener». Después pulsa «Reintentar»."
LangString IS_RUNNING ${LANG_FRENCH} "${NAME} est en marche. Ouvre-le depuis le menu Démarrer et choisis « Cet ordinateur », puis « Arrêter ». Ensuite, réessaie."
LangString UNCHANGED ${LANG_ENGLISH} "Nothing was changed."
LangString UNCHANGED ${LANG_SPANISH} "No se ha cambiado nada."
LangString UNCHANGED ${LANG_FRENCH} "Rien n’a été modifié."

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
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(IS_RUNNING)" /SD IDCANCEL IDRETRY look_again
    Abort "$(UNCHANGED)"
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
