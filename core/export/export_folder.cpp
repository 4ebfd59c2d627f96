#include "core/export/export_folder.h"

#include "core/base/files.h"
#include "core/base/spelling.h"
#include "core/platform/paths.h"

#include <fmt/format.h>

#include <fstream>
#include <set>

namespace muster {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view guideName = "MUSTER.md";
constexpr std::string_view guideNotice = "Written by Muster. The next export replaces these files.";
constexpr std::string_view filesHeading = "## Files";
constexpr std::string_view bullet = "- ";

std::set<std::string> filesListedIn(const fs::path& guide) {
    std::set<std::string> names;
    std::ifstream stream(guide);
    bool inList = false;
    for (std::string line; std::getline(stream, line);) {
        // Version control may have changed the line ends.
        std::erase(line, '\r');
        inList = inList || line == filesHeading;
        // A listed file may be deleted, so its name must not lead out of the folder on any system.
        if (inList && line.starts_with(bullet) && line.find_first_of("/\\:") == std::string::npos) {
            names.insert(line.substr(bullet.size()));
        }
    }
    return names;
}

/// Each target's guide has a title of its own. Replacing another's would delete all of that export's files.
void refuseAnotherTarget(const fs::path& folder, std::span<const ExportFile> files) {
    const std::string_view guide = std::ranges::find(files, guideName, &ExportFile::name)->bytes;
    std::ifstream stream(folder / toPath(guideName));
    std::string title;
    std::getline(stream, title);
    std::erase(title, '\r');
    if (title.starts_with("# ") && !guide.starts_with(title + '\n')) {
        throw InputError(folder, "",
                         fmt::format("holds {}, which this export would replace; choose another folder",
                                     cited(title.substr(2))));
    }
}

/// Renames that are taken back, last first, unless they are kept.
class Swap {
public:
    explicit Swap(const fs::path& folder) : staging_(folder / draftName()) {
        fs::create_directories(fresh());
        fs::create_directory(retired());
    }
    Swap(const Swap&) = delete;
    Swap& operator=(const Swap&) = delete;
    ~Swap() {
        std::error_code error;
        for (; !done_.empty() && !error; done_.pop_back()) {
            fs::rename(done_.back().second, done_.back().first, error);
        }
        // After a failure, the only copy of an earlier file may be in there.
        if (!error) {
            fs::remove_all(staging_, error);
        }
    }

    fs::path fresh() const { return staging_ / "new"; }
    fs::path retired() const { return staging_ / "old"; }

    void move(const fs::path& from, const fs::path& to) {
        fs::rename(from, to);
        done_.emplace_back(from, to);
    }
    /// The name is never without a whole file, even if the process is killed.
    void replace(const fs::path& name, const fs::path& folder) {
        fs::copy_file(folder / name, retired() / name);
        fs::rename(fresh() / name, folder / name);
        done_.emplace_back(folder / name, retired() / name);
    }
    void keep() { done_.clear(); }

private:
    fs::path staging_;
    std::vector<std::pair<fs::path, fs::path>> done_;
};

void swapIn(const fs::path& folder, std::span<const ExportFile> files) {
    refuseAnotherTarget(folder, files);
    Swap swap(folder);
    std::set<std::string> outdated = filesListedIn(folder / toPath(guideName));
    for (const ExportFile& file : files) {
        const fs::path name = toPath(file.name);
        const fs::file_status status = fs::status(folder / name);
        if (fs::is_directory(status)) {
            throw InputError(folder / name, "", "cannot be written: a folder has that name");
        }
        if (fs::exists(status) && (status.permissions() & fs::perms::owner_write) == fs::perms::none) {
            throw InputError(folder / name, "", "cannot be written: it is read-only");
        }
        try {
            writeFile(swap.fresh() / name, file.bytes);
        } catch (const InputError& error) {
            throw InputError(folder / name, "", error.problems().front().cause);
        }
        outdated.erase(file.name);
    }
    for (const ExportFile& file : files) {
        const fs::path name = toPath(file.name);
        if (fs::exists(folder / name)) {
            swap.replace(name, folder);
        } else {
            swap.move(swap.fresh() / name, folder / name);
        }
    }
    for (const std::string& listed : outdated) {
        if (const fs::path name = toPath(listed); fs::is_regular_file(folder / name)) {
            swap.move(folder / name, swap.retired() / name);
        }
    }
    swap.keep();
}

} // namespace

void addGuide(Export& built, std::string_view title, std::string_view steps) {
    std::string text = fmt::format("# {}\n\n{}\n\n{}\n## Not in this export\n\n", title, guideNotice, steps);
    for (const std::string& omission : built.omitted) {
        text += fmt::format("{}{}\n", bullet, omission);
    }
    text += fmt::format("\n{}\n\n", filesHeading);
    for (const ExportFile& file : built.files) {
        text += fmt::format("{}{}\n", bullet, file.name);
    }
    built.files.push_back({std::string(guideName), std::move(text)});
}

std::vector<fs::path> filesChangedIn(const fs::path& folder, std::span<const ExportFile> files) {
    // The way to the folder may lead through one that is yet to be made.
    std::error_code unreachable;
    std::set<std::string> names =
        filesListedIn(fs::weakly_canonical(folder, unreachable) / toPath(guideName));
    std::ranges::transform(files, std::inserter(names, names.end()), &ExportFile::name);
    std::vector<fs::path> paths;
    std::ranges::transform(names, std::back_inserter(paths),
                           [&](const std::string& name) { return folder / toPath(name); });
    return paths;
}

void fillFolder(const fs::path& folder, std::span<const ExportFile> files) {
    try {
        swapIn(folder, files);
    } catch (const fs::filesystem_error& error) {
        throw InputError(folder, "", "cannot be filled as a folder: " + error.code().message());
    }
}

} // namespace muster
