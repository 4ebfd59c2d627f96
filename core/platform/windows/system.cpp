#include "core/platform/system.h"

#include "core/platform/paths.h"

#include <windows.h>
// These need windows.h first.
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>
#include <span>
#include <utility>

namespace muster {
namespace fs = std::filesystem;
namespace {

/// A counted reference to the module that holds this code.
HMODULE ownLibrary = nullptr;

/// These two put U+FFFD in place of what is not Unicode.
std::wstring toWide(std::string_view text) {
    const auto convert = [&](wchar_t* out, int room) {
        return MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), out, room);
    };
    std::wstring wide(convert(nullptr, 0), L'\0');
    convert(wide.data(), static_cast<int>(wide.size()));
    return wide;
}

std::string toNarrow(std::wstring_view wide) {
    const auto convert = [&](char* out, int room) {
        return WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), out, room, nullptr,
                                   nullptr);
    };
    std::string text(convert(nullptr, 0), '\0');
    convert(text.data(), static_cast<int>(text.size()));
    return text;
}

HANDLE handleOf(std::FILE* stream) {
    return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))); // NOLINT(performance-no-int-to-ptr)
}

} // namespace

fs::path toPath(std::string_view utf8) {
    return toWide(utf8);
}

std::string toUtf8(const fs::path& path) {
    std::string text = toNarrow(path.native());
    std::ranges::replace(text, '\\', '/');
    return text;
}

std::FILE* openForWriting(const fs::path& file, WriteMode mode) {
    // Older C runtimes have no "x" mode.
    const int replacing = mode == WriteMode::CreateNew ? _O_EXCL : _O_TRUNC;
    const int flags = _O_WRONLY | _O_CREAT | _O_BINARY | (mode == WriteMode::Append ? _O_APPEND : replacing);
    const int descriptor = _wopen(file.c_str(), flags, _S_IREAD | _S_IWRITE);
    return descriptor >= 0 ? _fdopen(descriptor, mode == WriteMode::Append ? "ab" : "wb") : nullptr;
}

bool isWritable(const fs::path& file) {
    constexpr int writePermission = 2;
    return _waccess(file.c_str(), writePermission) == 0;
}

bool syncToDisk(std::FILE* stream) {
    return _commit(_fileno(stream)) == 0;
}

bool tryLock(std::FILE* stream) {
    // A locked byte cannot be read by others, so this locks one that lies past the end of any file.
    OVERLAPPED place{};
    place.OffsetHigh = MAXLONG;
    return LockFileEx(handleOf(stream), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                      &place) != FALSE ||
           GetLastError() != ERROR_LOCK_VIOLATION;
}

std::vector<std::string> startConsoleProgram(int /*argc*/, const char* const* /*argv*/) {
    // The shell shares the console, and gets its own code page back.
    static const UINT codePage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(codePage); });
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);

    int count = 0;
    wchar_t** words = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> arguments;
    for (const wchar_t* word : std::span(words, count)) {
        arguments.push_back(toNarrow(word));
    }
    LocalFree(static_cast<void*>(words));
    return arguments;
}

bool isTerminal(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(handleOf(stream), &mode) != FALSE &&
           SetConsoleMode(handleOf(stream), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != FALSE;
}

fs::path standardOutputFile() {
    HANDLE output = handleOf(stdout);
    if (GetFileType(output) != FILE_TYPE_DISK) {
        return {};
    }
    std::wstring name(GetFinalPathNameByHandleW(output, nullptr, 0, 0), L'\0');
    name.resize(GetFinalPathNameByHandleW(output, name.data(), static_cast<DWORD>(name.size()), 0));
    // MinGW's library cannot parse the prefix that marks a long path.
    constexpr std::wstring_view longPrefix = LR"(\\?\)";
    if (constexpr std::wstring_view share = LR"(\\?\UNC\)"; name.starts_with(share)) {
        return LR"(\\)" + name.substr(share.size());
    }
    return name.starts_with(longPrefix) ? name.substr(longPrefix.size()) : name;
}

std::optional<fs::path> pathInEnvironment(const char* variable) {
    const wchar_t* value = _wgetenv(toWide(variable).c_str());
    return value != nullptr ? std::optional<fs::path>(value) : std::nullopt;
}

fs::path systemCacheFolder() {
    return pathInEnvironment("LOCALAPPDATA").value_or(fs::path());
}

void keepLibraryLoaded(bool keep) {
    if (keep && ownLibrary == nullptr) {
        GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, reinterpret_cast<LPCWSTR>(&ownLibrary),
                           &ownLibrary);
    } else if (!keep && ownLibrary != nullptr) {
        // The host, which is calling, still has a reference of its own.
        FreeLibrary(std::exchange(ownLibrary, nullptr));
    }
}

bool isLibraryKeptLoaded() {
    return ownLibrary != nullptr;
}

void runThreadInBackground() {
    SetThreadPriorityBoost(GetCurrentThread(), TRUE);
}

bool serversReuseAddresses() {
    return false;
}

} // namespace muster
