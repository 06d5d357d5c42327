/* Starts the bundled Python with our own arguments, and returns its exit code.
   The build defines PYTHON, a path relative to this program, and ENTRY, the arguments that start Retina. */

#include <shlwapi.h>
#include <wchar.h>
#include <windows.h>

#define LONGEST 32768 /* characters in a Windows command line */

static wchar_t folder[LONGEST], command[2 * LONGEST];

/* Python receives Ctrl-C too, and decides what it means. */
static BOOL WINAPI ignore_ctrl_c(DWORD event) { return event == CTRL_C_EVENT; }

int main(void) {
    GetModuleFileNameW(NULL, folder, LONGEST);
    *wcsrchr(folder, L'\\') = 0;
    swprintf(command, 2 * LONGEST, L"\"%ls\\%ls\" %ls %ls", folder, PYTHON, ENTRY, PathGetArgsW(GetCommandLineW()));

    STARTUPINFOW startup;
    PROCESS_INFORMATION python;
    GetStartupInfoW(&startup);
    SetConsoleCtrlHandler(ignore_ctrl_c, TRUE);
    if (!CreateProcessW(NULL, command, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &python)) {
        MessageBoxW(NULL, L"Retina cannot find its Python folder. Extract the whole zip, then try again.\n\n"
                          L"Retina ne trouve pas son dossier Python. Extrayez tout le zip, puis réessayez.",
                    L"Retina", MB_ICONERROR);
        return 1;
    }
    DWORD code;
    WaitForSingleObject(python.hProcess, INFINITE);
    GetExitCodeProcess(python.hProcess, &code);
    return (int)code;
}
