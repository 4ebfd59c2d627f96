#include "core/base/files.h"

#include "core/base/input_error.h"
#include "core/platform/paths.h"
#include "core/platform/system.h"

#include <fmt/format.h>

#include <cerrno>
#include <random>
#include <utility>

namespace muster {
namespace fs = std::filesystem;
namespace {

std::string lastSystemError() {
    return std::generic_category().message(errno);
}

/// Refuses what is no file, before opening it could wait for a writer.
std::uintmax_t sizeOfFile(const fs::path& file) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(file, error);
    if (error == std::errc::not_supported) {
        throw InputError(file, "", "cannot be read: it is a pipe or a device, not a file");
    }
    if (error) {
        throw InputError(file, "", "cannot be read: " + error.message());
    }
    return size;
}

} // namespace

fs::path draftName() {
    return toPath(fmt::format(".muster-{:08x}.tmp", std::random_device()()));
}

std::ifstream openFile(const fs::path& file) {
    sizeOfFile(file);
    std::ifstream stream(file, std::ios::binary);
    if (!stream) {
        throw InputError(file, "", "cannot be read: " + lastSystemError());
    }
    return stream;
}

std::string readFile(const fs::path& file, std::size_t byteLimit) {
    const std::uintmax_t size = sizeOfFile(file);
    if (size > byteLimit) {
        throw InputError(file, "", fmt::format("is larger than the limit of {} MiB", byteLimit >> 20U));
    }
    std::string bytes(size, '\0');
    if (!openFile(file).read(bytes.data(), static_cast<std::streamsize>(size))) {
        throw InputError(file, "", "cannot be read: " + lastSystemError());
    }
    return bytes;
}

fs::path destinationOf(const fs::path& file) {
    // Links may form a circle.
    constexpr int mostLinks = 40;
    std::error_code error;
    fs::path path = fs::absolute(file, error);
    // The library leaves a link alone if its target does not exist.
    for (int link = 0; link < mostLinks && !fs::exists(path, error) && fs::is_symlink(path, error); ++link) {
        path = path.parent_path() / fs::read_symlink(path, error);
    }
    // A folder that an export has yet to make may be followed by "..", and that by a link.
    const fs::path resolved = fs::weakly_canonical(fs::weakly_canonical(path, error), error);
    return error ? path : resolved;
}

AtomicFile::AtomicFile(fs::path file) : file_(std::move(file)) {
    std::error_code error;
    const fs::file_status status = fs::status(file_, error);
    if (fs::exists(status) && !fs::is_regular_file(status)) {
        stream_ = openForWriting(file_, WriteMode::Overwrite);
    } else if (!fs::exists(status) || isWritable(file_)) {
        target_ = destinationOf(file_);
        draft_ = target_.parent_path() / draftName();
        stream_ = openForWriting(draft_, WriteMode::CreateNew);
    }
    if (stream_ == nullptr) {
        fail();
    }
    if (fs::is_regular_file(status)) {
        fs::permissions(draft_, status.permissions(), error);
    }
}

AtomicFile::~AtomicFile() {
    if (stream_ != nullptr) {
        static_cast<void>(std::fclose(stream_));
    }
    std::error_code ignored;
    fs::remove(draft_, ignored);
}

void AtomicFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) {
        fail();
    }
}

void AtomicFile::commit() {
    const bool drafted = !draft_.empty();
    // Without the sync, a power cut could leave the new name on a file whose bytes never reached the disk.
    if (std::fflush(stream_) != 0 || (drafted && !syncToDisk(stream_)) ||
        std::fclose(std::exchange(stream_, nullptr)) != 0) {
        fail();
    }
    std::error_code error;
    if (drafted) {
        fs::rename(draft_, target_, error);
    }
    if (error) {
        throw InputError(file_, "", "cannot be written: " + error.message());
    }
    draft_.clear();
}

void AtomicFile::fail() const {
    throw InputError(file_, "", "cannot be written: " + lastSystemError());
}

void writeFile(const fs::path& file, std::string_view bytes) {
    AtomicFile output(file);
    output.write(bytes);
    output.commit();
}

} // namespace muster
