; gdviz's installer, for one user and without an administrator. `build` defines VERSION, FILES (the
; folder to install), KILOBYTES (its size), PICTURE (for the first and last pages), COMPRESSOR and
; INSTALLER (the file to write).

Target amd64-unicode
SetCompressor /SOLID ${COMPRESSOR}
RequestExecutionLevel user
ManifestDPIAware true
Name gdviz
OutFile "${INSTALLER}"
BrandingText "gdviz ${VERSION}"

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\gdviz"
!define CLASSES "Software\Classes"
; This folder is removed whole, so it has a name that no folder of the user's would have.
!define RUNTIME "$INSTDIR\gdviz-runtime"
!define ICON "${RUNTIME}\gdviz.ico"
!define ASSOCIATIONS_CHANGED 0x08000000

InstallDir "$LOCALAPPDATA\Programs\gdviz"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define MUI_ICON "${FILES}/gdviz-runtime/gdviz.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PICTURE}"
!define MUI_WELCOMEFINISHPAGE_BITMAP_STRETCH AspectFitHeight
!define MUI_WELCOMEPAGE_TEXT $(Welcome)
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_FUNCTION OpenWindow
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Korean

LangString Welcome ${LANG_ENGLISH} "See gradient descent work: type a function, drag the start, \
    and watch it descend.$\n$\ngdviz will be installed for you alone, and needs no administrator. \
    It goes in$\n$\n$INSTDIR"
LangString Welcome ${LANG_KOREAN} "함수를 입력하고 시작점을 끌면서 경사하강법이 움직이는 모습을 \
    보세요.$\n$\ngdviz는 현재 사용자에게만 설치되며, 관리자 권한이 필요하지 않습니다. \
    설치할 폴더:$\n$\n$INSTDIR"
LangString Scene ${LANG_ENGLISH} "gdviz scene"
LangString Scene ${LANG_KOREAN} "gdviz 장면"
LangString Lesson ${LANG_ENGLISH} "gdviz lesson"
LangString Lesson ${LANG_KOREAN} "gdviz 수업"
LangString StillOpen ${LANG_ENGLISH} "gdviz is open. Save your work, close it, and try again."
LangString StillOpen ${LANG_KOREAN} "gdviz가 열려 있습니다. 작업을 저장하고 닫은 뒤 다시 시도하세요."
LangString TooOld ${LANG_ENGLISH} "gdviz needs Windows 10 or later."
LangString TooOld ${LANG_KOREAN} "gdviz에는 Windows 10 이상이 필요합니다."

; Windows lets nobody write to a program that is running.
!macro WaitUntilClosed PROGRAM
    ${DoWhile} ${FileExists} "${RUNTIME}\${PROGRAM}"
        ClearErrors
        FileOpen $0 "${RUNTIME}\${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION $(StillOpen) /SD IDCANCEL IDRETRY`
            Abort
        ${EndIf}
    ${Loop}
!macroend

!macro RemoveRuntime
    !insertmacro WaitUntilClosed pythonw.exe
    !insertmacro WaitUntilClosed python.exe
    RMDir /r "${RUNTIME}"
!macroend

!macro Associate SUFFIX KIND TITLE
    WriteRegStr HKCU "${CLASSES}\${SUFFIX}" "" ${KIND}
    WriteRegStr HKCU "${CLASSES}\${KIND}" "" "${TITLE}"
    WriteRegStr HKCU "${CLASSES}\${KIND}\DefaultIcon" "" "${ICON}"
    WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open" FriendlyAppName gdviz
    WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open\command" "" \
        '"${RUNTIME}\pythonw.exe" "${RUNTIME}\window.py" "%1"'
!macroend

!macro Dissociate SUFFIX KIND
    DeleteRegKey HKCU "${CLASSES}\${KIND}"
    ReadRegStr $0 HKCU "${CLASSES}\${SUFFIX}" ""
    ${If} $0 == ${KIND}  ; Otherwise another program has since taken the suffix.
        DeleteRegKey HKCU "${CLASSES}\${SUFFIX}"
    ${EndIf}
!macroend

!macro TellExplorer
    System::Call "shell32::SHChangeNotify(i ${ASSOCIATIONS_CHANGED}, i 0, p 0, p 0)"
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
        MessageBox MB_ICONSTOP $(TooOld) /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Function OpenWindow
    Exec '"${RUNTIME}\pythonw.exe" "${RUNTIME}\window.py"'
FunctionEnd

Section
    !insertmacro RemoveRuntime  ; An earlier version's modules must not mix with these.
    SetOutPath $INSTDIR
    File /r "${FILES}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"

    SetOutPath $DOCUMENTS  ; The shortcut starts here, so nobody saves among the program's files.
    CreateShortcut "$SMPROGRAMS\gdviz.lnk" "${RUNTIME}\pythonw.exe" '"${RUNTIME}\window.py"' "${ICON}"
    !insertmacro Associate .gdviz gdviz.scene $(Scene)
    !insertmacro Associate .gdlesson gdviz.lesson $(Lesson)
    !insertmacro TellExplorer

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName gdviz
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${ICON}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

; Settings and autosaved work, in $LOCALAPPDATA\gdviz, are the user's and stay.
Section Uninstall
    !insertmacro RemoveRuntime
    Delete "$INSTDIR\gdviz.exe"
    Delete "$INSTDIR\licences.txt"
    Delete "$INSTDIR\uninstall.exe"
    RMDir $INSTDIR
    Delete "$SMPROGRAMS\gdviz.lnk"
    !insertmacro Dissociate .gdviz gdviz.scene
    !insertmacro Dissociate .gdlesson gdviz.lesson
    !insertmacro TellExplorer
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
