#include "core/bake/raw_layout.h"

#include "core/bake/map_files.h"
#include "core/base/input_error.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <numeric>

namespace muster {
namespace {

/// Fewer samples are likely drawn by hand, and may be as rough as their author likes.
constexpr std::size_t fewestToJudge = 1024;
/// The same, for a shape that agrees with the scenario's `size`.
constexpr std::size_t fewestToJudgeWithSize = 64;
/// A shape whose sides differ by more is considered only if the scenario asks for it.
constexpr int longestAspect = 16;

std::size_t sampleCount(const RawLayout& layout) {
    return static_cast<std::size_t>(layout.columns) * layout.rows;
}

bool mayBeEightBit(const TerrainSource& source) {
    return extensionOf(source.file.path) == ".raw";
}

/// The mean step from one sample to the next, as a share of the whole range.
double meanStep(std::string_view bytes, const RawLayout& layout) {
    const std::size_t count = sampleCount(layout);
    std::int64_t steps = 0;
    for (std::size_t i = 1; i < count; ++i) {
        steps += std::abs(layout.sample(bytes, i) - layout.sample(bytes, i - 1));
    }
    return static_cast<double>(steps) / 65535 / static_cast<double>(count);
}

bool looksBigEndian(std::string_view bytes) {
    constexpr double roughGround = 0.02;
    constexpr double clearlySmoother = 8;
    const RawLayout little{static_cast<int>(bytes.size() / 2), 1, 2, ByteOrder::Little};
    const RawLayout big{little.columns, 1, 2, ByteOrder::Big};
    if (sampleCount(little) < fewestToJudge) {
        return false;
    }
    const double asLittle = meanStep(bytes, little);
    if (asLittle <= roughGround || meanStep(bytes, big) >= asLittle / clearlySmoother) {
        return false;
    }
    // Eight bits that were shifted up to 16 are also smoother when swapped.
    for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
        if (bytes[i] != 0) {
            return true;
        }
    }
    return false;
}

/// Random bytes, taken as floats, soon give one that no height could be.
bool holdsFloats(std::string_view bytes) {
    constexpr float leastHeight = 1e-20F;
    constexpr float greatestHeight = 1e5F;
    for (std::size_t at = 0; at + sizeof(float) <= bytes.size(); at += sizeof(float)) {
        float value = 0;
        std::memcpy(&value, &bytes[at], sizeof value);
        if (value != 0 && !(std::abs(value) > leastHeight && std::abs(value) < greatestHeight)) {
            return false;
        }
    }
    return bytes.size() % sizeof(float) == 0;
}

/// The step between the values that a file can hold: 257 if they were ever 8 bits, and otherwise about 1.
int quantumOf(std::string_view bytes, const RawLayout& layout) {
    constexpr int eightBitStep = 257;
    int common = 0;
    for (std::size_t i = 1; i < sampleCount(layout) && common != 1; ++i) {
        common = std::gcd(common, layout.sample(bytes, i) - layout.sample(bytes, 0));
    }
    return std::min(common, eightBitStep);
}

/// How much the ground bends under a layout. A wrong width puts seams in its rows and stairs in its columns.
struct Bending {
    double perSample = 0;
    /// Along one row and down one column. Ground that merely repeats bends less by only one of the two
    /// measures.
    double perLine = 0;
};

/// A bend that rounding to steps of `quantum` could cause does not count.
Bending bendingOf(std::string_view bytes, const RawLayout& layout, int quantum) {
    const int rounding = 2 * quantum;
    const auto bend = [&](std::size_t at, std::size_t stride) {
        const int change = layout.sample(bytes, at - stride) - 2 * layout.sample(bytes, at) +
                           layout.sample(bytes, at + stride);
        return std::abs(change) > rounding ? std::abs(change) : 0;
    };
    const auto columns = static_cast<std::size_t>(layout.columns);
    const auto rows = static_cast<std::size_t>(layout.rows);
    std::int64_t along = 0;
    std::int64_t down = 0;
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = 0; column < columns; ++column) {
            along += column > 0 && column + 1 < columns ? bend(row * columns + column, 1) : 0;
            down += row > 0 && row + 1 < rows ? bend(row * columns + column, columns) : 0;
        }
    }
    return {static_cast<double>(along + down) / static_cast<double>(columns * rows),
            static_cast<double>(along) / layout.rows + static_cast<double>(down) / layout.columns};
}

/// Whether its samples would lie about as far apart along both axes.
bool suitsSize(const RawLayout& layout, const TerrainSource& source) {
    constexpr double mostStretch = 1.25;
    if (!source.size) {
        return false;
    }
    const double stretch = (source.size->x / (layout.columns - 1)) / (source.size->y / (layout.rows - 1));
    return stretch < mostStretch && 1 / stretch < mostStretch;
}

/// Every layout of the right length that agrees with what `source` states. 16 bits come first.
std::vector<RawLayout> layoutsFor(std::string_view bytes, const TerrainSource& source) {
    std::vector<RawLayout> layouts;
    for (int depth = 2; depth >= (mayBeEightBit(source) ? 1 : 2); --depth) {
        const bool big =
            depth == 2 && (source.byteOrder ? source.byteOrder == ByteOrder::Big : looksBigEndian(bytes));
        for (int columns = 2; columns <= limits::heightmapSide; ++columns) {
            const std::size_t rowBytes = static_cast<std::size_t>(columns) * depth;
            const RawLayout layout{columns, static_cast<int>(bytes.size() / rowBytes), depth,
                                   big ? ByteOrder::Big : ByteOrder::Little};
            const bool fits =
                bytes.size() % rowBytes == 0 && layout.rows >= 2 && layout.rows <= limits::heightmapSide;
            const bool plausible =
                source.columns || source.rows
                    ? source.columns.value_or(columns) == columns &&
                          source.rows.value_or(layout.rows) == layout.rows
                    : std::max(columns, layout.rows) <= longestAspect * std::min(columns, layout.rows) ||
                          suitsSize(layout, source);
            if (fits && plausible) {
                layouts.push_back(layout);
            }
        }
    }
    return layouts;
}

/// Whether there is reason enough to take `layout` over the square.
bool beatsSquare(const RawLayout& layout, Bending bending, Bending square, const TerrainSource& source) {
    constexpr double smoother = 0.8;
    constexpr double farSmoother = 0.5;
    const bool suits = suitsSize(layout, source);
    return sampleCount(layout) >= (suits ? fewestToJudgeWithSize : fewestToJudge) &&
           bending.perSample < smoother * square.perSample &&
           bending.perLine < (suits ? smoother : farSmoother) * square.perLine;
}

} // namespace

bool looksLikeNoise(std::string_view bytes, const RawLayout& layout) {
    constexpr double roughestGround = 0.15;
    return sampleCount(layout) >= fewestToJudge && meanStep(bytes, layout) > roughestGround;
}

RawLayout likeliestLayout(std::string_view bytes, const TerrainSource& source) {
    const std::vector<RawLayout> layouts = layoutsFor(bytes, source);
    if (layouts.empty()) {
        const auto side = [](std::optional<int> count) { return count ? std::to_string(*count) : "any"; };
        refuseFile(fmt::format("its {} bytes are not {} {} samples; it may be cut short", bytes.size(),
                               source.columns || source.rows
                                   ? fmt::format("{} by {}", side(source.columns), side(source.rows))
                                   : "a rectangle of",
                               mayBeEightBit(source) ? "8- or 16-bit" : "16-bit"));
    }
    if (layouts.size() == 1) {
        return layouts.front();
    }
    // No length is both a square and twice a square, so there is at most one.
    const auto square =
        std::ranges::find_if(layouts, [](RawLayout each) { return each.columns == each.rows; });
    const bool hasSquare = square != layouts.end();
    RawLayout best = hasSquare ? *square : layouts.front();
    // If `size` suggests that the file is not square, even the smallest bends of 16-bit samples count.
    const bool suspect = source.size && !suitsSize(best, source) && best.sampleBytes == 2;
    const int quantum = suspect ? 1 : quantumOf(bytes, best);
    const Bending first = bendingOf(bytes, best, quantum);
    double least = first.perSample;
    for (const RawLayout& layout : layouts) {
        if (layout == best) {
            continue;
        }
        const Bending bending = bendingOf(bytes, layout, quantum);
        const bool smoother =
            bending.perSample < least || (bending.perSample == least && suitsSize(layout, source));
        if (smoother && (!hasSquare || beatsSquare(layout, bending, first, source))) {
            best = layout;
            least = bending.perSample;
        }
    }
    return best;
}

RawLayout checkedLayout(std::string_view bytes, const TerrainSource& source) {
    const RawLayout layout = likeliestLayout(bytes, source);
    const bool stated = source.columns && source.rows;
    if (holdsFloats(bytes) && looksLikeNoise(bytes, layout)) {
        refuseFile("holds 32-bit floats; export it as whole numbers of 16 bits");
    }
    if (!stated && (source.columns || source.rows) && layoutsFor(bytes, source).size() > 1) {
        refuseFile(R"(may hold 8-bit or 16-bit samples; set both "columns" and "rows")");
    }
    if (!source.columns && !source.rows && layout.columns != layout.rows) {
        refuseFile(
            fmt::format(R"(looks like {0} by {1} samples rather than a square; unless it is cut short, )"
                        R"(state its shape, such as "columns": {0}, "rows": {1})",
                        layout.columns, layout.rows));
    }
    if (!source.byteOrder && layout.order == ByteOrder::Big) {
        refuseFile(R"(looks big-endian; set "byteOrder" to "big" if it is, and to "little" if not)");
    }
    return layout;
}

} // namespace muster
