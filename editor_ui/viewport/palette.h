// The colours that the editor's parts share. Teams and overlays draw on Okabe and Ito's set, which stays
// distinct under the common kinds of colour blindness; ramps rise steadily in lightness.
#pragma once

#include "core/scenario/teams.h"

#include <QColor>

namespace muster::editor::palette {

inline constexpr QColor frame{0x15, 0x17, 0x1c};
inline constexpr QColor field{0x1a, 0x1d, 0x23};
inline constexpr QColor panel{0x23, 0x27, 0x2f};
inline constexpr QColor raised{0x2e, 0x33, 0x3d};
inline constexpr QColor border{0x3d, 0x44, 0x51};
inline constexpr QColor text{0xdd, 0xe1, 0xe8};
inline constexpr QColor muted{0x9a, 0xa3, 0xb2};
inline constexpr QColor disabled{0x5c, 0x64, 0x72};
inline constexpr QColor accent{0x5c, 0xa8, 0xf5};
inline constexpr QColor selected{0x2c, 0x4a, 0x6e};

/// The colours of the ground and the sky are in their shaders.
inline constexpr QColor stone{0x9d, 0x9d, 0x9b};
/// Darker and cooler than the walls, so that figures stand out on it.
inline constexpr QColor paving{0x6f, 0x73, 0x78};
inline constexpr QColor timber{0x86, 0x64, 0x44};
inline constexpr QColor earth{0x58, 0x47, 0x38};
inline constexpr QColor gate{0x77, 0x56, 0x39};

inline constexpr QColor white{0xff, 0xff, 0xff};
inline constexpr QColor grey{0x92, 0x90, 0x8b};
inline constexpr QColor blue{0x56, 0xb4, 0xe9};
inline constexpr QColor orange{0xe6, 0x9f, 0x00};
inline constexpr QColor green{0x1f, 0xc7, 0x9a};
inline constexpr QColor pink{0xe0, 0x8c, 0xbc};
inline constexpr QColor yellow{0xf0, 0xe4, 0x42};
inline constexpr QColor red{0xf0, 0x6a, 0x2a};

/// Colours that are easy to tell apart, in turn.
QColor nth(std::size_t index);
/// Its colour in the list, or else the one for its number.
QColor team(std::span<const TeamSpec> teams, TeamId id);

enum class Ramp : std::uint8_t { Cool, Hot, Land };

/// The colour at `share`, from 0 to 1, along a ramp.
QColor along(Ramp ramp, double share);

QColor faded(QColor colour, float opacity);

/// Dark or light, whichever can be read on that background.
QColor textOn(const QColor& background);

} // namespace muster::editor::palette
