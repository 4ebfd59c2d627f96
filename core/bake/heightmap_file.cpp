#include "core/bake/heightmap_file.h"

#include "core/bake/map_files.h"
#include "core/bake/raw_layout.h"

#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <cstring>

namespace muster {
namespace {

void checkHeightmapSize(std::uint64_t columns, std::uint64_t rows) {
    if (std::min(columns, rows) < 2 || std::max(columns, rows) > limits::heightmapSide) {
        refuseFile(fmt::format("has {} by {} samples, and a side must have from 2 to {}", columns, rows,
                               limits::heightmapSide));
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
        callLibpng([&] {
            png_read_info(png_, info_);
            png_set_expand_16(png_);
            png_set_strip_alpha(png_);
            png_set_swap(png_);
            png_set_interlace_handling(png_);
        });
        checkHeightmapSize(png_get_image_width(png_, info_), png_get_image_height(png_, info_));
        callLibpng([&] { png_read_update_info(png_, info_); });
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
        callLibpng([&] { png_read_image(png_, rows.data()); });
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
                refuseFile(fmt::format("is in colour at column {}, row {}; a heightmap must be grey",
                                       i % map.columns, i / map.columns));
            }
            samples[i] = samples[3 * i];
        }
        samples.resize(samples.size() / 3);
    }

    /// libpng leaves by longjmp, so `calls` must own nothing.
    template <typename Calls>
    void callLibpng(const Calls& calls) {
        if (setjmp(png_jmpbuf(png_)) != 0) { // NOLINT(modernize-avoid-setjmp-longjmp): libpng is C
            refuseFile("is a damaged PNG: " + error_);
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

HeightmapFile parsePng(std::string_view bytes, const TerrainSource& source) {
    HeightmapFile map = PngReader(bytes).read();
    if (source.columns.value_or(map.columns) != map.columns || source.rows.value_or(map.rows) != map.rows) {
        refuseFile(fmt::format(R"(has {} by {} samples, which is not what "columns" and "rows" say)",
                               map.columns, map.rows));
    }
    return map;
}

HeightmapFile parseRaw(std::string_view bytes, const TerrainSource& source) {
    const RawLayout layout = checkedLayout(bytes, source);
    HeightmapFile map{layout.columns, layout.rows, {}, {}};
    map.samples.resize(bytes.size() / layout.sampleBytes);
    for (std::size_t i = 0; i < map.samples.size(); ++i) {
        map.samples[i] = layout.sample(bytes, i);
    }
    if (looksLikeNoise(bytes, layout)) {
        map.warnings.push_back(
            {source.file.path, "",
             "looks like noise; it must hold whole numbers of 8 or 16 bits, in one channel",
             Severity::Warning});
    }
    return map;
}

void reverseRows(HeightmapFile& map) {
    const auto row = [&](std::ptrdiff_t index) { return map.samples.begin() + index * map.columns; };
    for (int index = 0; index < map.rows / 2; ++index) {
        std::swap_ranges(row(index), row(index + 1), row(map.rows - 1 - index));
    }
}

} // namespace

bool isRawHeightmap(const std::filesystem::path& file) {
    return extensionOf(file) == ".r16" || extensionOf(file) == ".raw";
}

HeightmapFile parseHeightmap(std::string_view bytes, const TerrainSource& source) {
    const bool isPng = bytes.starts_with("\x89PNG\r\n");
    if (!isPng && !isRawHeightmap(source.file.path)) {
        refuseFile("is not a PNG, and its name does not end in .r16 or .raw");
    }
    HeightmapFile map = isPng ? parsePng(bytes, source) : parseRaw(bytes, source);
    if (source.firstRow == FirstRow::South) {
        reverseRows(map);
    }
    return map;
}

Vec2d terrainSize(const TerrainSource& source, const HeightmapFile& file) {
    return source.size.value_or(Vec2d{file.columns - 1.0, file.rows - 1.0});
}

} // namespace muster
