; Installs aidcard for one user, so it needs no administrator. installer.py sets VERSION, SOURCE, OUT.
; A 64-bit installer refuses to start on a Windows that could not run aidcard.
Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

!include MUI2.nsh
!include LogicLib.nsh
!include WinMessages.nsh

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\aidcard"

Name "aidcard ${VERSION}"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\aidcard"

!define MUI_FINISHPAGE_TEXT "To use aidcard, choose it in the Start menu."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Only our own folders are removed, in case the user has kept a game beside them.
!macro RemoveFiles
  RMDir /r "$INSTDIR\python"
  RMDir /r "$INSTDIR\licences"
  Delete "$INSTDIR\bin\aidcard.exe"
  RMDir "$INSTDIR\bin"
!macroend

!macro UpdatePath ACTION
  nsExec::Exec '"$INSTDIR\python\python.exe" -I "$INSTDIR\python\user_path.py" ${ACTION} "$INSTDIR\bin"'
  Pop $0
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
!macroend

; Windows does not let anyone write to a program while it runs.
!macro StopIfRunning
  ${If} ${FileExists} "$INSTDIR\python\python.exe"
    ClearErrors
    FileOpen $0 "$INSTDIR\python\python.exe" a
    ${If} ${Errors}
      MessageBox MB_ICONSTOP "aidcard is running. Close its window, and try again." /SD IDOK
      Abort
    ${EndIf}
    FileClose $0
  ${EndIf}
!macroend

Section
  !insertmacro StopIfRunning
  ${If} ${FileExists} "$INSTDIR\bin\aidcard.exe"
    !insertmacro RemoveFiles
  ${ElseIf} ${FileExists} "$INSTDIR\python\*"
    MessageBox MB_ICONSTOP "$INSTDIR has another program's files. Install into an empty folder." /SD IDOK
    Abort
  ${EndIf}
  SetOutPath "$INSTDIR"
  File /r "${SOURCE}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  !insertmacro UpdatePath add

  ; A shortcut starts in the output path. Its PATH is set too, as Explorer may not have the new one.
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\aidcard.lnk" "$INSTDIR\python\pythonw.exe" \
    '-I "$INSTDIR\python\open_editor.py"'
  CreateShortcut "$SMPROGRAMS\aidcard terminal.lnk" "$SYSDIR\cmd.exe" \
    '/k set "PATH=$INSTDIR\bin;%PATH%" & title aidcard & aidcard --help'

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "aidcard"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro StopIfRunning
  !insertmacro UpdatePath remove
  !insertmacro RemoveFiles
  Delete "$SMPROGRAMS\aidcard.lnk"
  Delete "$SMPROGRAMS\aidcard terminal.lnk"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
