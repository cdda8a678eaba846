; The installer for Windows. build.py gives it VERSION, OUTPUT and WORK, the folder of the frozen program.
; It installs for one user, so it needs no administrator. The user's data is in $LOCALAPPDATA\Enfilade, and is left alone.

Unicode true
SetCompressor /SOLID lzma
Name "Enfilade"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Enfilade"
RequestExecutionLevel user
ManifestDPIAware true
BrandingText "Enfilade ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey "ProductName" "Enfilade"
VIAddVersionKey "FileDescription" "Enfilade setup"
VIAddVersionKey "FileVersion" "${VERSION}"
VIAddVersionKey "LegalCopyright" "The Enfilade authors"

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Enfilade"
!define SUFFIX "Software\Classes\.enfilade"
!define KIND "Enfilade.Encounter"

!define MUI_ICON "${WORK}\icon.ico"
!define MUI_UNICON "${WORK}\icon.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${WORK}\side.bmp"
!define MUI_WELCOMEPAGE_TEXT "This installs Enfilade ${VERSION} for you alone, and needs no administrator.$\n$\n\
    If you have an earlier version, it is replaced. Your encounters, roster and settings stay as they are."
!define MUI_FINISHPAGE_RUN "$INSTDIR\Enfilade.exe"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes Enfilade. Your encounters, roster and settings are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "English"

; Taking the files from under a running program could cost a fight. Windows lets nobody write to one that is running.
!macro RequireClosed PROGRAM
  ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${PROGRAM}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL "Enfilade is running. Save your work and close it first." /SD IDCANCEL IDRETRY`
      Abort "Enfilade is still running, so nothing was changed."
    ${EndIf}
  ${Loop}
!macroend

!macro RemoveProgram
  !insertmacro RequireClosed "Enfilade.exe"
  !insertmacro RequireClosed "enfilade-cli.exe"
  ; Only what the installer put there goes, in case the user has saved an encounter beside the program.
  RMDir /r "$INSTDIR\_internal"
  Delete "$INSTDIR\Enfilade.exe"
  Delete "$INSTDIR\enfilade-cli.exe"
  Delete "$INSTDIR\Licences.txt"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${WORK}\Enfilade\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  ; The shortcut starts the program in this folder, which is a better place for encounters than the program's own.
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\Enfilade.lnk" "$INSTDIR\Enfilade.exe"

  WriteRegStr HKCU "${SUFFIX}" "" "${KIND}"
  WriteRegStr HKCU "Software\Classes\${KIND}" "" "Enfilade encounter"
  WriteRegStr HKCU "Software\Classes\${KIND}\DefaultIcon" "" "$INSTDIR\Enfilade.exe,0"
  WriteRegStr HKCU "Software\Classes\${KIND}\shell\open\command" "" '"$INSTDIR\Enfilade.exe" "%1"'
  ${RefreshShellIcons}

  WriteRegStr HKCU "${LISTING}" "DisplayName" "Enfilade"
  WriteRegStr HKCU "${LISTING}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${LISTING}" "DisplayIcon" "$INSTDIR\Enfilade.exe,0"
  WriteRegStr HKCU "${LISTING}" "Publisher" "The Enfilade authors"
  WriteRegStr HKCU "${LISTING}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" "NoModify" 1
  WriteRegDWORD HKCU "${LISTING}" "NoRepair" 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${LISTING}" "EstimatedSize" $0
SectionEnd

Section "Uninstall"
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Enfilade.lnk"
  ReadRegStr $0 HKCU "${SUFFIX}" ""
  ${If} $0 == "${KIND}"
    DeleteRegKey HKCU "${SUFFIX}"
  ${EndIf}
  DeleteRegKey HKCU "Software\Classes\${KIND}"
  DeleteRegKey HKCU "${LISTING}"
  ${RefreshShellIcons}
SectionEnd
