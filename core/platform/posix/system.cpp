#include "core/platform/system.h"

#include "core/platform/paths.h"

#include <pthread.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

namespace muster {
namespace fs = std::filesystem;

fs::path toPath(std::string_view utf8) {
    return utf8;
}

std::string toUtf8(const fs::path& path) {
    return path.native();
}

std::FILE* openForWriting(const fs::path& file, WriteMode mode) {
    const char* replacing = mode == WriteMode::CreateNew ? "wbx" : "wb";
    return std::fopen(file.c_str(), mode == WriteMode::Append ? "ab" : replacing);
}

bool isWritable(const fs::path& file) {
    return access(file.c_str(), W_OK) == 0;
}

bool syncToDisk(std::FILE* stream) {
    return fsync(fileno(stream)) == 0;
}

bool tryLock(std::FILE* stream) {
    return flock(fileno(stream), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

std::vector<std::string> startConsoleProgram(int argc, const char* const* argv) {
    return {argv, argv + argc};
}

bool isTerminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

fs::path standardOutputFile() {
    return "/dev/stdout";
}

std::optional<fs::path> pathInEnvironment(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr ? std::optional(toPath(value)) : std::nullopt;
}

fs::path systemCacheFolder() {
    if (const std::optional<fs::path> cache = pathInEnvironment("XDG_CACHE_HOME"); cache && !cache->empty()) {
        return *cache;
    }
    const std::optional<fs::path> home = pathInEnvironment("HOME");
    return home && !home->empty() ? *home / ".cache" : fs::path();
}

// The library is linked with `nodelete`.
void keepLibraryLoaded(bool /*keep*/) {}

bool isLibraryKeptLoaded() {
    return false;
}

void runThreadInBackground() {
#ifdef SCHED_BATCH
    const sched_param none{};
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &none);
#endif
}

bool serversReuseAddresses() {
    return true;
}

} // namespace muster
