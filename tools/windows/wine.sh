# Makes Debian 12's Wine 8 able to run gdviz. Source it after debian.sh.
# None of this is shipped: it stands in for parts of Windows that this Wine lacks.

export LC_ALL=C.UTF-8 WINEDEBUG=-all
# Wine's own C runtime lacks functions that NumPy calls, so Microsoft's is preferred. After a crash,
# Wine's debugger would wait for a click, as would its offers to download .NET and a browser.
# Its menu builder would add gdviz to the Linux desktop's menu.
export WINEDLLOVERRIDES='ucrtbase,mscms=n,b;winedbg.exe,mscoree,mshtml,winemenubuilder.exe='
WINE_PACKAGES=(wine wine64 fonts-wine fonts-dejavu-core fonts-nanum binutils-mingw-w64-x86-64)

# windows PROGRAM ARGUMENT...: Python for Windows cannot write to a Unix file, but can to a pipe.
windows() { wine "$@" </dev/null 2>&1 | cat; }

# start_wine SCRATCH_FOLDER: needs a display and WINEPREFIX. `wineserver -k` stops it.
start_wine() {
    mkdir -p "$WINEPREFIX"
    # Wine's services are started first, or they would hold the first program's pipe open.
    { wineserver --persistent && wine wineboot && wine winecfg -v win10; } </dev/null &>/dev/null
    add_system_libraries "$1"
    set_up_the_desktop >/dev/null
}

set_up_the_desktop() {
    # Each window that closed would wait two seconds for a window manager, and there is none.
    windows reg add 'HKCU\Software\Wine\X11 Driver' /v Managed /d N /f
    # Qt cannot find Wine's own font, and would take whichever of this machine's comes first.
    # This is a LOGFONTW: 12 pixels high, of normal weight, and then 32 characters of name.
    local name=$(printf 'DejaVu Sans' | iconv -t UTF-16LE | od -An -v -tx1 | tr -d ' \n') use
    local font=$(printf 'f4ffffff%024d900100000000000100000000%-128s' 0 "$name" | tr ' ' 0)
    for use in Message Menu Status; do
        windows reg add 'HKCU\Control Panel\Desktop\WindowMetrics' /v ${use}Font /t REG_BINARY \
            /d "$font" /f
    done
}

add_system_libraries() (
    system=$WINEPREFIX/drive_c/windows/system32
    conda_for_windows "$1/icu" --no-deps icu
    cd "$1"
    echo '.globl fail; fail: xor %eax, %eax; ret' | x86_64-w64-mingw32-as -o fail.o

    # library NAME: a DLL whose exports are the lines of standard input, each "name = target".
    library() {
        cat <(echo EXPORTS) - >"$1.def"
        x86_64-w64-mingw32-ld --shared --entry 0 -o "$1.dll" fail.o "$1.def"
        mv "$1.dll" "$system"
    }

    # Qt calls Windows's ICU, whose functions are named as conda's are, without the version.
    cp icu/Library/bin/icu{uc,dt}[0-9]*.dll "$system"
    icu=$(basename icu/Library/bin/icuuc[0-9]*.dll .dll)
    x86_64-w64-mingw32-objdump -p "$system/$icu.dll" |
        grep -oP "\] \K(u|UCNV)\w+(?=_${icu#icuuc}\$)" |
        sed "s/.*/& = $icu.&_${icu#icuuc}/" | library icuuc
    # Libraries written in Rust take their random numbers from here.
    library bcryptprimitives <<<'ProcessPrng = advapi32.SystemFunction036'
    # Qt asks for the screen's colour profile, and does without one.
    printf '%s = fail\n' OpenColorProfileW CloseColorProfile GetColorProfileFromHandle \
        WcsCreateIccProfile | library mscms
)
