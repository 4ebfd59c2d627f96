// Checks an FBX's skins before Assimp reads them.
#pragma once

#include <string_view>

namespace muster {

/// Requires every vertex that a bone moves to be in its mesh. Assimp 5.2 ends the program on one that is not.
/// Throws InputError, with no file.
void checkFbxSkins(std::string_view bytes);

} // namespace muster
