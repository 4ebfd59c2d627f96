#include "core/bake/heightmap_file.h"

#include "core/math/fixed.h"
#include "core/scenario/input_error.h"

#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <bit>
#include <csetjmp>
#include <cstring>

namespace muster {
namespace {

[[noreturn]] void refuseHeightmap(std::string cause) {
    throw InputError({}, "", std::move(cause));
}

void checkHeightmapSize(std::uint64_t columns, std::uint64_t rows) {
    if (std::min(columns, rows) < 2 || std::max(columns, rows) > maxHeightmapSide) {
        refuseHeightmap(fmt::format("has {} by {} samples, and a side must have from 2 to {}", columns, rows,
                                    maxHeightmapSide));
    }
}

/// libpng's simple interface applies a gamma chunk, which would bend the heights.
class PngReader {
public:
    explicit PngReader(std::string_view bytes)
        : left_(bytes),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, onError,
                                      [](png_structp, png_const_charp) {})),
          info_(png_create_info_struct(png_)) {
        png_set_read_fn(png_, this, onRead);
    }
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;

    HeightmapFile read() {
        guarded([&] {
            png_read_info(png_, info_);
            png_set_expand_16(png_);
            png_set_strip_alpha(png_);
            png_set_swap(png_);
            png_set_interlace_handling(png_);
        });
        checkHeightmapSize(png_get_image_width(png_, info_), png_get_image_height(png_, info_));
        guarded([&] { png_read_update_info(png_, info_); });
        HeightmapFile map{static_cast<int>(png_get_image_width(png_, info_)),
                          static_cast<int>(png_get_image_height(png_, info_)),
                          {},
                          {}};
        const std::size_t channels = png_get_channels(png_, info_);
        map.samples.resize(channels * map.columns * map.rows);
        std::vector<png_bytep> rows(map.rows);
        for (std::size_t row = 0; row < rows.size(); ++row) {
            rows[row] = reinterpret_cast<png_bytep>(&map.samples[channels * map.columns * row]);
        }
        guarded([&] { png_read_image(png_, rows.data()); });
        if (channels > 1) {
            keepGrey(map);
        }
        return map;
    }

private:
    /// Paint programs often save a grey picture in colour.
    static void keepGrey(HeightmapFile& map) {
        std::vector<std::uint16_t>& samples = map.samples;
        for (std::size_t i = 0; i < samples.size() / 3; ++i) {
            if (samples[3 * i] != samples[3 * i + 1] || samples[3 * i] != samples[3 * i + 2]) {
                refuseHeightmap(fmt::format("is in colour at column {}, row {}; a heightmap must be grey",
                                            i % map.columns, i / map.columns));
            }
            samples[i] = samples[3 * i];
        }
        samples.resize(samples.size() / 3);
    }

    /// libpng leaves by longjmp, so `calls` must own nothing.
    template <typename Calls>
    void guarded(const Calls& calls) {
        if (setjmp(png_jmpbuf(png_)) != 0) { // NOLINT(modernize-avoid-setjmp-longjmp): libpng is C
            refuseHeightmap("is a damaged PNG: " + error_);
        }
        calls();
    }

    static void onError(png_structp png, png_const_charp message) {
        static_cast<PngReader*>(png_get_error_ptr(png))->error_ = message;
        png_longjmp(png, 1);
    }

    static void onRead(png_structp png, png_bytep into, std::size_t size) {
        std::string_view& left = static_cast<PngReader*>(png_get_io_ptr(png))->left_;
        if (size > left.size()) {
            png_error(png, "it is cut short");
        }
        std::memcpy(into, left.data(), size);
        left.remove_prefix(size);
    }

    std::string_view left_;
    std::string error_;
    png_structp png_;
    png_infop info_;
};

/// Ground is smooth, and the bytes of another format are not.
std::string_view doubtAbout(const HeightmapFile& map) {
    constexpr int fewestToJudge = 32;
    // The mean step from one sample to the next, as a share of the whole range.
    const auto roughness = [&](int rotation) {
        std::int64_t steps = 0;
        for (std::size_t i = 1; i < map.samples.size(); ++i) {
            steps += std::abs(std::rotl(map.samples[i], rotation) - std::rotl(map.samples[i - 1], rotation));
        }
        return static_cast<double>(steps) / 65535 / static_cast<double>(map.samples.size());
    };
    const double asRead = map.columns < fewestToJudge ? 0 : roughness(0);
    // Eight bits that were shifted up to 16 are also smoother when swapped.
    const auto hasLowByte = [](std::uint16_t sample) { return sample % 256 != 0; };
    if (asRead > 0.02 && roughness(8) < asRead / 8 && std::ranges::any_of(map.samples, hasLowByte)) {
        return "looks big-endian; export it with the little-endian (Windows) byte order";
    }
    return asRead > 0.15 ? "looks like noise; it must hold whole numbers of 8 or 16 bits, in one channel"
                         : "";
}

/// No length is both a square and twice a square, so it tells 8 bits from 16.
HeightmapFile parseRaw(std::string_view bytes, bool mayBeEightBit) {
    const std::size_t narrowSide = integerSqrt(bytes.size());
    const bool narrow = mayBeEightBit && narrowSide * narrowSide == bytes.size();
    const std::size_t side = narrow ? narrowSide : integerSqrt(bytes.size() / 2);
    if (!narrow && 2 * side * side != bytes.size()) {
        refuseHeightmap(fmt::format("its {} bytes are not a square of {} samples; it may be cut short",
                                    bytes.size(), mayBeEightBit ? "8- or 16-bit" : "16-bit"));
    }
    checkHeightmapSize(side, side);
    HeightmapFile map{
        static_cast<int>(side), static_cast<int>(side), std::vector<std::uint16_t>(side * side), {}};
    for (std::size_t i = 0; i < map.samples.size(); ++i) {
        const auto low = static_cast<std::uint8_t>(bytes[narrow ? i : 2 * i]);
        const auto high = static_cast<std::uint8_t>(bytes[narrow ? i : 2 * i + 1]);
        map.samples[i] = static_cast<std::uint16_t>(high << 8U | low);
    }
    map.doubt = doubtAbout(map);
    return map;
}

} // namespace

HeightmapFile parseHeightmap(std::string_view bytes, std::string_view extension) {
    if (bytes.starts_with("\x89PNG\r\n")) {
        return PngReader(bytes).read();
    }
    if (extension != ".r16" && extension != ".raw") {
        refuseHeightmap("is not a PNG, and its name does not end in .r16 or .raw");
    }
    return parseRaw(bytes, extension == ".raw");
}

} // namespace muster
