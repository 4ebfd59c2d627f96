#include "editor_ui/viewport/palette.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace muster::editor::palette {

QColor nth(std::size_t index) {
    static constexpr std::array colours{blue, orange, green, pink, yellow, red, QColor{0x4a, 0x6f, 0xe0},
                                        text};
    return colours.at(index % colours.size());
}

QColor team(std::span<const TeamSpec> teams, TeamId id) {
    const auto spec = std::ranges::find(teams, id, &TeamSpec::team);
    const std::optional<QRgb> own = spec != teams.end() ? spec->rgb() : std::nullopt;
    return own ? QColor(*own) : nth(indexOf(id));
}

namespace {

using Stops = std::array<QRgb, 5>;

constexpr Stops stopsOf(Ramp ramp) {
    switch (ramp) {
    case Ramp::Cool:
        return {0x5a4fb0, 0x3b82b8, 0x27ad9c, 0x7ad46a, 0xf5e650};
    case Ramp::Hot:
        return {0x566078, 0x8c4a9e, 0xd9546e, 0xfb9a4b, 0xfcf5b0};
    case Ramp::Land:
        return {0x39443f, 0x4c5748, 0x656653, 0x827b6e, 0xb0aeab};
    }
    return {};
}

} // namespace

QColor along(Ramp ramp, double share) {
    const Stops stops = stopsOf(ramp);

    const double place = std::clamp(share, 0.0, 1.0) * (std::tuple_size_v<Stops> - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    const auto mix = [&](int (*channel)(QRgb)) {
        return static_cast<int>(std::lerp(channel(stops.at(below)), channel(stops.at(below + 1)),
                                          place - static_cast<double>(below)));
    };
    return {mix(qRed), mix(qGreen), mix(qBlue)};
}

QColor faded(QColor colour, float opacity) {
    colour.setAlphaF(opacity);
    return colour;
}

QColor textOn(const QColor& background) {
    constexpr int middleGrey = 122;
    return qGray(background.rgb()) > middleGrey ? frame : white;
}

} // namespace muster::editor::palette
