#include "core/world/world_bytes.h"

#include "core/base/input_error.h"
#include "core/world/world_check.h"

#include <fmt/core.h>

#include <bit>
#include <cstring>
#include <map>

namespace muster {
namespace {

static_assert(std::endian::native == std::endian::little, "numbers are copied as they lie in memory");

// Cells are most of a world, so they are copied whole. These pin the layout that the format promises.
static_assert(sizeof(Cell) == 12 && offsetof(Cell, gradientX) == 4 && offsetof(Cell, gradientY) == 6 &&
              offsetof(Cell, headroom) == 8 && offsetof(Cell, steepness) == 10 && offsetof(Cell, area) == 11);

/// In format 1, a gate's id is one byte.
constexpr std::uint32_t worldFormat = 2;

template <typename T>
concept PlainNumber = std::is_arithmetic_v<T> || std::is_enum_v<T>;

/// Lists a type's fields in their stored order, for writing and reading alike. A section that needs more
/// fields is a new section: readers skip names that they do not know.
template <typename T>
void transfer(auto& io, T& value) {
    using Plain = std::remove_const_t<T>;
    if constexpr (requires { value.z; }) {
        io(value.x, value.y, value.z);
    } else if constexpr (requires { value.y; }) {
        io(value.x, value.y);
    } else if constexpr (std::same_as<Plain, CellTile>) {
        io(value.bedrock, value.meshed, value.cells);
    } else if constexpr (std::same_as<Plain, Solid>) {
        io(value.outline, value.bottom, value.top, value.gate);
    } else if constexpr (std::same_as<Plain, Edge>) {
        io(value.from, value.to, value.bottom, value.top, value.gate, value.startsAtCorner);
    } else if constexpr (std::same_as<Plain, Gate>) {
        io(value.name, value.startsOpen);
    } else if constexpr (std::same_as<Plain, AreaKind>) {
        io(value.name, value.cost);
    } else if constexpr (std::same_as<Plain, TriangleMesh>) {
        io(value.vertices, value.triangles);
    } else if constexpr (std::same_as<Plain, Heightmap>) {
        io(value.columns, value.rows, value.corner, value.spacing, value.heights);
    } else if constexpr (std::same_as<Plain, NavMeshData>) {
        io(value.walker.radius, value.walker.height, value.walker.step, value.walker.slope, value.tiles);
    } else if constexpr (std::same_as<Plain, NavMeshTile>) {
        io(value.floor, value.heightStep, value.vertices, value.polygons, value.areas, value.detailMeshes,
           value.detailVertices, value.detailTriangles);
    } else {
        io(value[0], value[1], value[2]);
    }
}

class ByteWriter {
public:
    std::vector<std::byte> bytes;

    void operator()(const auto&... values) { (put(values), ...); }

    void section(const std::string& name, const auto&... values) {
        put(name);
        put(std::uint64_t{});
        const std::size_t start = bytes.size();
        (put(values), ...);
        const std::uint64_t size = bytes.size() - start;
        std::memcpy(&bytes[start - sizeof size], &size, sizeof size);
    }

private:
    template <typename T>
    void put(const T& value) {
        if constexpr (PlainNumber<T>) {
            append(std::as_bytes(std::span(&value, 1)));
        } else if constexpr (std::same_as<T, Fixed>) {
            put(value.raw());
        } else if constexpr (requires { value.capacity(); }) {
            put(static_cast<std::uint32_t>(value.size()));
            if constexpr (PlainNumber<typename T::value_type> || std::same_as<typename T::value_type, Cell>) {
                append(std::as_bytes(std::span(value)));
            } else {
                for (const auto& item : value) {
                    put(item);
                }
            }
        } else {
            transfer(*this, value);
        }
    }

    /// A tile that equals the one before it, as open ground does, is a single byte.
    template <typename T>
    void put(const std::vector<std::shared_ptr<const T>>& tiles) {
        put(static_cast<std::uint32_t>(tiles.size()));
        const T* previous = nullptr;
        for (const auto& tile : tiles) {
            const bool repeats = previous != nullptr && (previous == tile.get() || *previous == *tile);
            put(repeats);
            if (!repeats) {
                put(*tile);
            }
            previous = tile.get();
        }
    }

    void append(std::span<const std::byte> more) { bytes.insert(bytes.end(), more.begin(), more.end()); }
};

class ByteReader {
public:
    ByteReader(std::span<const std::byte> bytes, std::uint32_t format) : left_(bytes), format_(format) {}

    void operator()(auto&... values) { (get(values), ...); }
    bool atEnd() const { return left_.empty(); }

    std::span<const std::byte> take(std::uint64_t size) {
        require(size);
        const auto taken = left_.first(size);
        left_ = left_.subspan(size);
        return taken;
    }

private:
    void require(std::uint64_t size) const {
        if (size > left_.size()) {
            throw InputError({}, "world", "is cut short");
        }
    }

    /// Every item takes at least a byte. Those that take far more in memory are few in any world.
    template <typename Item>
    std::size_t count() {
        constexpr std::uint32_t mostTiles = maxColumnsAcross * maxColumnsAcross / tileColumns;
        constexpr bool few = std::same_as<Item, CellTile> || std::same_as<Item, NavMeshTile> ||
                             std::same_as<Item, Gate> || std::same_as<Item, AreaKind>;
        std::uint32_t items = 0;
        get(items);
        require(items);
        if (few && items > mostTiles) {
            throw InputError({}, "world", fmt::format("has a list longer than the limit of {}", mostTiles));
        }
        return items;
    }

    template <typename T>
    void get(T& value) {
        if constexpr (std::same_as<T, bool>) {
            value = take(1)[0] != std::byte{};
        } else if constexpr (PlainNumber<T> || std::same_as<T, Fixed>) {
            std::ranges::copy(take(sizeof value), std::as_writable_bytes(std::span(&value, 1)).begin());
        } else if constexpr (requires { value.capacity(); }) {
            using Item = T::value_type;
            const std::size_t items = count<Item>();
            if constexpr (PlainNumber<Item> || std::same_as<Item, Cell>) {
                const auto stored = take(items * sizeof(Item));
                value.resize(items);
                std::ranges::copy(stored, std::as_writable_bytes(std::span(value)).data());
            } else {
                value.clear();
                while (value.size() < items) {
                    get(value.emplace_back());
                }
            }
        } else {
            transfer(*this, value);
        }
    }

    void get(GateId& gate) {
        std::uint8_t narrow = 0;
        std::uint16_t wide = 0;
        format_ == 1 ? get(narrow) : get(wide);
        gate = narrow == UINT8_MAX ? GateId::None : static_cast<GateId>(narrow | wide);
    }

    template <typename T>
    void get(std::vector<std::shared_ptr<const T>>& tiles) {
        for (std::size_t items = count<T>(); items > 0; --items) {
            bool repeats = false;
            get(repeats);
            if (repeats && !tiles.empty()) {
                tiles.push_back(tiles.back());
            } else {
                const auto tile = std::make_shared<T>();
                get(*tile);
                tiles.push_back(tile);
            }
        }
    }

    std::span<const std::byte> left_;
    std::uint32_t format_;
};

using Sections = std::map<std::string, ByteReader>;

Sections readSections(std::span<const std::byte> bytes) {
    ByteReader reader(bytes, worldFormat);
    std::uint32_t format = 0;
    reader(format);
    if (format > worldFormat) {
        throw InputError({}, "world",
                         fmt::format("has format {}, and this Muster reads up to {}", format, worldFormat));
    }
    constexpr std::size_t mostSections = 1000;
    Sections sections;
    while (!reader.atEnd()) {
        std::string name;
        std::uint64_t size = 0;
        reader(name, size);
        if (!sections.try_emplace(name, reader.take(size), format).second || sections.size() > mostSections) {
            throw InputError({}, "world", "has damaged sections");
        }
    }
    return sections;
}

WorldData readData(const Sections& sections) {
    const auto read = [&](const std::string& name, auto&... values) {
        if (!sections.contains(name)) {
            throw InputError({}, "world", fmt::format("has no {} section", name));
        }
        ByteReader reader = sections.at(name);
        reader(values...);
    };
    WorldData data;
    Box2x bounds;
    std::int32_t cellShift = 0;
    read("lattice", data.origin, bounds.low, bounds.high, cellShift);
    checkLattice(bounds, cellShift);
    data.lattice = Lattice(bounds, cellShift);
    read("cells", data.tiles);
    read("solids", data.solids);
    read("edges", data.edges);
    read("gates", data.gates);
    read("areas", data.areas);
    const auto scenery = std::make_shared<Scenery>();
    read("scenery", scenery->groundPlane, scenery->terrain, scenery->mesh);
    data.scenery = scenery;
    read("navmesh", data.navMesh);
    checkWorld(data);
    return data;
}

} // namespace

std::vector<std::byte> worldToBytes(const World& world) {
    const WorldData& data = world.data();
    ByteWriter writer;
    writer(worldFormat);
    writer.section("lattice", data.origin, world.bounds().low, world.bounds().high, data.lattice.cellShift());
    writer.section("cells", data.tiles);
    writer.section("solids", data.solids);
    writer.section("edges", data.edges);
    writer.section("gates", data.gates);
    writer.section("areas", data.areas);
    writer.section("scenery", data.scenery->groundPlane, data.scenery->terrain, data.scenery->mesh);
    writer.section("navmesh", data.navMesh);
    return std::move(writer.bytes);
}

World worldFromBytes(std::span<const std::byte> bytes, const std::filesystem::path& source) {
    return blamingFile(source, [&] { return World(readData(readSections(bytes))); });
}

} // namespace muster
