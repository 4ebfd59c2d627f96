// Where the editor's own files are, and where a user's should not go.
#pragma once

#include <filesystem>

namespace muster::editor {

/// The sample scenarios that are installed beside the program.
std::filesystem::path samplesFolder();

/// The folder to offer for a new file: `wanted` or, if that is part of Muster's installation, the current
/// folder, or failing that the user's documents.
std::filesystem::path folderToOffer(const std::filesystem::path& wanted);

} // namespace muster::editor
