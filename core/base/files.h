// Reading and writing users' files. Every failure is an InputError that names the file and the cause.
#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace muster {

/// For a file that is read a part at a time.
std::ifstream openFile(const std::filesystem::path& file);

/// The whole file. One longer than `byteLimit` is refused before it is read.
std::string readFile(const std::filesystem::path& file, std::size_t byteLimit);

/// Where writing to `file` would land, though nothing need be there yet.
std::filesystem::path destinationOf(const std::filesystem::path& file);

/// A fresh name for a file or a folder that is not yet whole.
std::filesystem::path draftName();

/// Writes beside `file` and takes its place on `commit`, so that the file is either as it was or complete.
class AtomicFile {
public:
    explicit AtomicFile(std::filesystem::path file);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile();

    void write(std::string_view bytes);
    void commit();

private:
    [[noreturn]] void fail() const;

    std::filesystem::path file_;
    /// `file_` with links followed, so that saving through a link does not replace the link.
    std::filesystem::path target_;
    /// Empty when the target is a pipe or a device, which is written directly.
    std::filesystem::path draft_;
    std::FILE* stream_ = nullptr;
};

void writeFile(const std::filesystem::path& file, std::string_view bytes);

} // namespace muster
