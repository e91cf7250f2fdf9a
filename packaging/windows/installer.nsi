; The per-user installer. windows_build.py defines VERSION, NUMBERS, ICON, SIZE_KB, FILES and OUTPUT.
; FILES holds the macros CopyProgram and DeleteProgram, which name every file. No folder is deleted unless it
; is empty, so a chronicle is safe even if it was saved among the program's files.

; NSIS for Windows comes with 32-bit stubs only, and the wine here runs only 64-bit programs.
!ifdef NSIS_WIN32_MAKENSIS
    Target x86-unicode
!else
    Target amd64-unicode
!endif
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
AllowSkipFiles off

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WordFunc.nsh
!include "${FILES}"

!define PROGRAM "$INSTDIR\Nightscreen.exe"
!define UNINSTALLER "$INSTDIR\Uninstall.exe"
!define DATA "$LOCALAPPDATA\Nightscreen"
!define SHORTCUT "$SMPROGRAMS\Nightscreen.lnk"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Nightscreen"
!define SUFFIX "Software\Classes\.chronicle"
!define TYPE_NAME "Nightscreen.Chronicle"
!define TYPE "Software\Classes\${TYPE_NAME}"

Name "Nightscreen"
OutFile "${OUTPUT}"
BrandingText "Nightscreen ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Nightscreen"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

VIProductVersion "${NUMBERS}"
VIAddVersionKey ProductName "Nightscreen"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey FileDescription "Nightscreen Setup"
VIAddVersionKey LegalCopyright "MIT licence"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs Nightscreen ${VERSION} for you alone, and needs no administrator.$\n$\n\
    An older version is replaced. Your chronicles stay as they are."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Nightscreen will be removed. Your chronicles are kept."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nobody write to a program that is running.
!macro WaitUntilClosed FILE
    ${DoWhile} ${FileExists} "${FILE}"
        ClearErrors
        FileOpen $0 "${FILE}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
            "Nightscreen is running. Close it, then choose Retry." /SD IDCANCEL IDCANCEL`
            SetErrorLevel 2
            Abort "Nightscreen is running. Nothing was changed."
        ${EndIf}
    ${Loop}
!macroend

!macro RequireClosed
    !insertmacro WaitUntilClosed "${PROGRAM}"
    !insertmacro WaitUntilClosed "$INSTDIR\nightscreen.com"
!macroend

; NSIS cuts long strings short, so a long Path is left alone: writing it back would damage it.
!macro EditPath ACTION
    StrCpy $1 0
    ${Do}
        EnumRegValue $2 HKCU Environment $1
        IntOp $1 $1 + 1
        ${IfThen} $2 == "" ${|} ${Break} ${|}
    ${LoopUntil} $2 == "Path"
    ClearErrors
    ReadRegStr $0 HKCU Environment Path
    StrLen $1 ";$0;$INSTDIR;"
    IntOp $1 $1 + 1
    ${If} ${Errors}
    ${AndIf} $2 == "Path"
    ${OrIf} $1 >= ${NSIS_MAX_STRLEN}
        DetailPrint "Your Path is too long to edit safely, and was left as it is."
    ${Else}
        ${WordReplace} ";$0;" ";$INSTDIR;" ";" "+" $0
        StrCpy $0 $0 -1 1
        !if ${ACTION} == add
            ${IfThen} $0 != "" ${|} StrCpy $0 "$0;" ${|}
            StrCpy $0 "$0$INSTDIR"
        !endif
        ${If} $0 == ""
            DeleteRegValue HKCU Environment Path
        ${Else}
            WriteRegExpandStr HKCU Environment Path $0
        ${EndIf}
        SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
    ${EndIf}
!macroend

!macro Sweep FOLDER PATTERN
    Delete "${DATA}\${FOLDER}\${PATTERN}"
    RMDir "${DATA}\${FOLDER}"
!macroend

!macro AnnounceFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
    !insertmacro RequireClosed
    ; Only the older version knows which files it brought. `_?=` makes its uninstaller run in place, and be waited for.
    ReadRegStr $1 HKCU "${LISTING}" InstallLocation
    ${If} $1 != ""
    ${AndIf} ${FileExists} "$1\Uninstall.exe"
        DetailPrint "Removing the older version"
        ClearErrors
        ExecWait '"$1\Uninstall.exe" /S /UPGRADE _?=$1' $0
        ${If} ${Errors}
        ${OrIf} $0 != 0
            SetErrorLevel 2
            Abort "The older version could not be removed. Close it, and try again."
        ${EndIf}
        Delete "$1\Uninstall.exe"
        RMDir $1
    ${EndIf}

    !insertmacro CopyProgram
    SetOutPath $INSTDIR
    WriteUninstaller "${UNINSTALLER}"
    CreateShortcut "${SHORTCUT}" "${PROGRAM}"

    WriteRegStr HKCU "${SUFFIX}" "" "${TYPE_NAME}"
    WriteRegStr HKCU "${SUFFIX}\OpenWithProgids" "${TYPE_NAME}" ""
    WriteRegStr HKCU "${TYPE}" "" "Nightscreen chronicle"
    WriteRegStr HKCU "${TYPE}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
    !insertmacro AnnounceFileTypes
    !insertmacro EditPath add

    WriteRegStr HKCU "${LISTING}" DisplayName "Nightscreen"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "${PROGRAM},0"
    WriteRegStr HKCU "${LISTING}" Publisher "Nightscreen"
    WriteRegStr HKCU "${LISTING}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${LISTING}" UninstallString '"${UNINSTALLER}"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"${UNINSTALLER}" /S'
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${SIZE_KB}
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RequireClosed
    !insertmacro DeleteProgram
    Delete "${UNINSTALLER}"
    RMDir $INSTDIR

    ; An upgrade keeps the settings, and the shortcut with any pin that was made from it.
    ${GetParameters} $0
    ClearErrors
    ${GetOptions} $0 /UPGRADE $1
    ${If} ${Errors}
        Delete "${SHORTCUT}"
        Delete "${DATA}\window.lock"
        !insertmacro Sweep cache *
        !insertmacro Sweep inbox *.open
        !insertmacro Sweep logs nightscreen.log*
        !insertmacro Sweep settings settings.json
        RMDir "${DATA}\chronicles"
        RMDir "${DATA}"
    ${EndIf}

    ; Another program may have taken the suffix since.
    ReadRegStr $0 HKCU "${SUFFIX}" ""
    ${IfThen} $0 == "${TYPE_NAME}" ${|} DeleteRegValue HKCU "${SUFFIX}" "" ${|}
    DeleteRegValue HKCU "${SUFFIX}\OpenWithProgids" "${TYPE_NAME}"
    DeleteRegKey /ifempty HKCU "${SUFFIX}\OpenWithProgids"
    DeleteRegKey /ifempty HKCU "${SUFFIX}"
    DeleteRegKey HKCU "${TYPE}"
    !insertmacro AnnounceFileTypes
    !insertmacro EditPath remove
    DeleteRegKey HKCU "${LISTING}"
SectionEnd
