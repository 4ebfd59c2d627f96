// How large a model may be. See docs/limits.md.
#pragma once

#include <cstddef>

namespace muster::limits {

/// Of the file, of each buffer beside it, and of all its textures together.
inline constexpr std::size_t modelBytes = std::size_t{256} << 20U;
inline constexpr std::size_t modelTriangles = 1'000'000;
inline constexpr std::size_t modelNodes = 100'000;
/// Assimp walks the nodes by recursion.
inline constexpr std::size_t modelDepth = 256;
/// The items of all of a glTF's accessors, which Assimp would make room for before it reads any.
inline constexpr std::size_t modelValues = 30'000'000;
/// The compressed arrays of an FBX, once they are expanded.
inline constexpr std::size_t modelArrayBytes = std::size_t{1} << 30U;
/// With a plain white one, they are the layers of one OpenGL texture.
inline constexpr std::size_t modelTextures = 255;
/// In one scenario. They are in memory together.
inline constexpr std::size_t models = 64;

} // namespace muster::limits
