#include "editor_ui/viewport/ground_maps.h"

#include "core/world/triangulate.h"
#include "editor_ui/viewport/raster.h"

#include <numeric>

namespace muster::editor {
namespace {

/// Metres. A parapet is at least one texel thick.
constexpr float finestTexel = 0.2F;
constexpr int maxTexelsAcross = 2'048;
/// The sun's rays cross whole texels, two east for one north, so that a shadow stays sharp however long it
/// is.
constexpr Column sunStep{2, 1};
/// Metres that a ray falls for each metre that it goes: the sun is 39 degrees up.
constexpr float sunFall = 0.8F;

/// A number for each texel.
struct TexelGrid {
    TexelGrid(QSize texels, float value)
        : size(texels), values(static_cast<std::size_t>(size.width()) * size.height(), value) {}

    float& at(int x, int y) { return values[static_cast<std::size_t>(y) * size.width() + x]; }
    float nearestTo(int x, int y) const {
        return values[static_cast<std::size_t>(std::clamp(y, 0, size.height() - 1)) * size.width() +
                      std::clamp(x, 0, size.width() - 1)];
    }

    /// Averages over a square that reaches `radius` texels each way.
    void blur(int radius) {
        const auto along = [radius](float* line, int count, std::ptrdiff_t step, std::vector<float>& before) {
            before.resize(count + 2 * radius + 1);
            for (int index = 0; index < std::ssize(before); ++index) {
                before[index] = line[step * std::clamp(index - radius, 0, count - 1)];
            }
            float sum = std::accumulate(before.begin(), before.begin() + 2 * radius + 1, 0.0F);
            for (int index = 0; index < count; ++index) {
                line[step * index] = sum / static_cast<float>(2 * radius + 1);
                sum += before[index + 2 * radius + 1] - before[index];
            }
        };
        std::vector<float> scratch;
        for (int y = 0; y < size.height(); ++y) {
            along(&at(0, y), size.width(), 1, scratch);
        }
        for (int x = 0; x < size.width(); ++x) {
            along(&at(x, 0), size.height(), size.width(), scratch);
        }
    }

    QSize size;
    std::vector<float> values;
};

std::uint8_t shareAsByte(float share) {
    return static_cast<std::uint8_t>(255.5F * saturate(share));
}

class GroundMapper {
public:
    GroundMapper(const WorldData& world, const Extent& extent)
        : world_(&world),
          corner_{extent.low.x(), extent.low.y()},
          span_(Vec2<float>{extent.high.x(), extent.high.y()} - corner_),
          texel_(std::max(finestTexel, std::max(span_.x, span_.y) / (maxTexelsAcross - 1))),
          size_(static_cast<int>(span_.x / texel_) + 1, static_cast<int>(span_.y / texel_) + 1),
          ground_(size_, world.scenery->groundPlane ? 0 : extent.low.z()) {}

    GroundMaps make(const std::stop_token& stop) {
        maps_.area = {QPointF(corner_.x, corner_.y), QSizeF(size_) * texel_};
        maps_.size = size_;
        maps_.kinds.resize(ground_.values.size());
        maps_.light.resize(ground_.values.size());
        maps_.heights.resize(ground_.values.size());
        for (const auto step : {&GroundMapper::mapGround, &GroundMapper::mapKinds, &GroundMapper::mapLight}) {
            if (!stop.stop_requested()) {
                (this->*step)();
            }
        }
        return std::move(maps_);
    }

private:
    Vec2<float> centreOf(int x, int y) const {
        return corner_ + Vec2<float>{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F} * texel_;
    }
    int texelsIn(float metres) const { return std::max(static_cast<int>(metres / texel_), 1); }

    void forTexels(const auto& visit) const {
        std::size_t index = 0;
        for (int y = 0; y < size_.height(); ++y) {
            for (int x = 0; x < size_.width(); ++x) {
                visit(x, y, index++);
            }
        }
    }

    void mapGround() {
        const Heightmap& terrain = world_->scenery->terrain;
        if (terrain.empty()) {
            std::ranges::fill(maps_.light, Rgba{128, 128, 0, 0});
            maps_.lowest = ground_.values.front();
            maps_.highest = maps_.lowest;
            return;
        }
        forTexels([&](int x, int y, std::size_t index) {
            ground_.values[index] = terrain.heightAt(centreOf(x, y));
        });
        const auto [lowest, highest] = std::ranges::minmax(ground_.values);
        maps_.lowest = lowest;
        maps_.highest = highest;
        // Over a whole square of the heightmap each way, or its triangles would show.
        const int reach = texelsIn(std::max(terrain.spacing.x, terrain.spacing.y));
        const float run = 2 * static_cast<float>(reach) * texel_;
        forTexels([&](int x, int y, std::size_t index) {
            const Vec3<float> normal{ground_.nearestTo(x - reach, y) - ground_.nearestTo(x + reach, y),
                                     ground_.nearestTo(x, y - reach) - ground_.nearestTo(x, y + reach), run};
            const float scale = 0.5F / length(normal);
            maps_.light[index] = {shareAsByte(0.502F + normal.x * scale),
                                  shareAsByte(0.502F + normal.y * scale), 0, 0};
        });
    }

    void mapKinds() {
        const Lattice& lattice = world_->lattice;
        std::vector<AreaId> areas(ground_.values.size());
        std::vector<bool> isUsed(world_->areas.size());
        forTexels([&](int x, int y, std::size_t index) {
            const Column column = lattice.columnAt(lattice.bounds().nearestTo(as<Fixed>(centreOf(x, y))));
            const std::vector<Cell>& cells = world_->tiles[indexOf(lattice.tileOf(column))]->cells;
            areas[index] = cells.empty() ? AreaId::Plain : cells[slotOf(column, 0)].area;
            isUsed.at(indexOf(areas[index])) = true;
        });
        std::vector<std::uint8_t Rgba::*> channels(world_->areas.size());
        for (std::size_t area = 1; area < channels.size(); ++area) {
            channels[area] = isUsed[area] ? channelOf(world_->areas[area].name) : nullptr;
        }
        for (const auto channel : {&Rgba::red, &Rgba::green, &Rgba::blue, &Rgba::alpha}) {
            if (std::ranges::count(channels, channel) == 0) {
                continue;
            }
            TexelGrid share(size_, 0);
            std::ranges::transform(areas, share.values.begin(), [&](AreaId area) {
                return channels[indexOf(area)] == channel ? 1.0F : 0.0F;
            });
            share.blur(texelsIn(as<float>(lattice.cellSize())));
            if (channel == &Rgba::red) {
                deepen(share);
            }
            forTexels([&](int, int, std::size_t index) {
                maps_.kinds[index].*channel = shareAsByte(share.values[index]);
            });
        }
    }

    static std::uint8_t Rgba::* channelOf(std::string_view kind) {
        if (kind == "water") {
            return &Rgba::red;
        }
        if (kind == "road") {
            return &Rgba::green;
        }
        return kind == "mud" ? &Rgba::blue : &Rgba::alpha;
    }

    void deepen(TexelGrid& water) const {
        constexpr float shallowsMetres = 3;
        TexelGrid around = water;
        around.blur(texelsIn(shallowsMetres));
        std::ranges::transform(water.values, around.values, water.values.begin(),
                               [](float here, float wider) { return here * (1 + wider) / 2; });
    }

    /// The highest thing over each texel. Gates are left out, since they open.
    TexelGrid tops() const {
        TexelGrid tops = ground_;
        const auto raise = [&](Vec3<float> a, Vec3<float> b, Vec3<float> c) {
            const auto place = [&](Vec3<float> point) { return (point.xy() - corner_) * (1 / texel_); };
            forPixelsIn({place(a), place(b), place(c)}, size_,
                        [&](int x, int y, const std::array<float, 3>& weights) {
                            tops.at(x, y) = std::max(tops.at(x, y),
                                                     weights[0] * a.z + weights[1] * b.z + weights[2] * c.z);
                        });
        };
        const TriangleMesh& mesh = world_->scenery->mesh;
        for (const auto& [a, b, c] : mesh.triangles) {
            // A ceiling that faces only down is not seen from above, so it must not darken the room that is.
            if (cross((mesh.vertices[b] - mesh.vertices[a]).xy(),
                      (mesh.vertices[c] - mesh.vertices[a]).xy()) > 0) {
                raise(mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]);
            }
        }
        for (const Solid& solid : world_->solids) {
            if (solid.gate != GateId::None) {
                continue;
            }
            const auto top = [&](std::size_t corner) {
                return as<float>(withHeight(solid.outline[corner], solid.top));
            };
            for (const auto& [a, b, c] : triangulate(solid.outline)) {
                raise(top(a), top(b), top(c));
            }
        }
        return tops;
    }

    /// Each shadow is carried on from the texel before it, a little lower.
    TexelGrid shadowsOf(const TexelGrid& top) const {
        const float fall =
            sunFall * texel_ * std::hypot(static_cast<float>(sunStep.x), static_cast<float>(sunStep.y));
        TexelGrid shadow(size_, 0);
        forTexels([&](int x, int y, std::size_t index) {
            const int fromX = x - sunStep.x;
            const int fromY = y - sunStep.y;
            if (fromX < 0 || fromY < 0) {
                shadow.values[index] = top.values[index] - fall;
                return;
            }
            // The ray passes between two texels on its way, and a thin wall may stand on just those.
            const float between = std::min(top.nearestTo(x - 1, y), top.nearestTo(x - 1, fromY)) - fall / 2;
            shadow.values[index] =
                std::max(between, std::max(top.nearestTo(fromX, fromY), shadow.at(fromX, fromY)) - fall);
        });
        return shadow;
    }

    void mapLight() {
        // Metres: how deep in a shadow the sun is wholly lost, how far a wall dims the sky, and the height at
        // which it dims it most.
        constexpr float penumbra = 0.3F;
        constexpr float skyReach = 1.0F;
        constexpr float tallWall = 4;
        const TexelGrid top = tops();
        const TexelGrid shadow = shadowsOf(top);
        TexelGrid sun(size_, 0);
        TexelGrid sky(size_, 0);
        forTexels([&](int, int, std::size_t index) {
            const float ground = ground_.values[index];
            maps_.heights[index] = {shadow.values[index], ground};
            sun.values[index] = 1 - saturate((shadow.values[index] - ground) / penumbra);
            sky.values[index] = 1 - saturate((top.values[index] - ground) / tallWall);
        });
        sun.blur(1);
        sky.blur(texelsIn(skyReach));
        sky.blur(texelsIn(skyReach));
        forTexels([&](int, int, std::size_t index) {
            maps_.light[index].blue = shareAsByte(sun.values[index]);
            maps_.light[index].alpha = shareAsByte(sky.values[index]);
        });
    }

    const WorldData* world_;
    Vec2<float> corner_;
    Vec2<float> span_;
    float texel_;
    QSize size_;
    TexelGrid ground_;
    GroundMaps maps_;
};

} // namespace

QVector3D towardSun() {
    const QVector3D level(-static_cast<float>(sunStep.x), -static_cast<float>(sunStep.y), 0);
    return (level.normalized() + upward * sunFall).normalized();
}

GroundMaps bareGroundMaps() {
    const float deep = -as<float>(skyHeight);
    return {{0, 0, 1, 1}, {1, 1}, {Rgba{}}, {Rgba{128, 128, 255, 255}}, {GroundMaps::Heights{deep, deep}}};
}

GroundMaps groundMapsOf(const WorldData& world, const Extent& extent, const std::stop_token& stop) {
    return extent.empty() ? bareGroundMaps() : GroundMapper(world, extent).make(stop);
}

} // namespace muster::editor
