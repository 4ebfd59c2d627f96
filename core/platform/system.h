// What operating systems do differently. `posix/` and `windows/` each implement this and `paths.h`.
#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace muster {

// ---- Files. A failure leaves its cause in `errno`.

enum class WriteMode : unsigned char { Overwrite, CreateNew, Append };

/// Null on failure. The stream is binary.
std::FILE* openForWriting(const std::filesystem::path& file, WriteMode mode);

bool isWritable(const std::filesystem::path& file);

/// Waits until what has been flushed is on the disk.
bool syncToDisk(std::FILE* stream);

/// Locks the file until it is closed, which bars only others' locks. False if another holds the lock, and
/// true on a file system that has no locks, as on some clusters.
bool tryLock(std::FILE* stream);

// ---- The process

/// Readies the console for UTF-8, and the standard streams for bytes. Returns the arguments as UTF-8.
std::vector<std::string> startConsoleProgram(int argc, const char* const* argv);

/// Whether the stream shows on a terminal that follows escape codes.
bool isTerminal(std::FILE* stream);

/// A name for wherever the standard output goes.
std::filesystem::path standardOutputFile();

/// An environment variable that names a file or a folder.
std::optional<std::filesystem::path> pathInEnvironment(const char* variable);

/// Where a user's programs keep their caches. Empty if there is no such place.
std::filesystem::path systemCacheFolder();

/// While it is set, a host that unloads the library leaves it in memory. Calls to these two must not
/// overlap.
void keepLibraryLoaded(bool keep);
/// Never where the library cannot be unloaded anyway.
bool isLibraryKeptLoaded();

/// The calling thread keeps its share of the CPU, but waits for a core instead of taking one when it wakes. A
/// worker that is stopped in the middle of a task would hold up all the others.
void runThreadInBackground();

// ---- Sockets

/// Whether a server should ask to reuse its address. On POSIX that lets it start again at once. On Windows,
/// it would let another program take over the port.
bool serversReuseAddresses();

} // namespace muster
