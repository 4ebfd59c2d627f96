#include "core/model/baked_model.h"

#include "core/bake/mesh_file.h"
#include "core/base/spelling.h"
#include "core/model/simplify.h"
#include "core/model/skinning.h"

#include <fmt/core.h>
#include <meshoptimizer.h>

#include <algorithm>

namespace muster {
namespace {

using ClipChoice = EnumArray<Clip, const SourceModel::Animation*>;

constexpr double framesPerSecond = 24;
constexpr double mostFramesPerClip = 32;
/// Each mesh has at most so many triangles, and at most that share of the one before it.
constexpr std::array<std::size_t, BakedModel::meshCount> mostMeshTriangles{10'000, 2'000, 300, 64};
constexpr std::array<double, BakedModel::meshCount> meshShares{1, 0.65, 0.52, 0.4};
/// A box. Anything less has no volume.
constexpr std::size_t fewestMeshTriangles = 12;

template <typename Named>
[[noreturn]] void refuseName(std::string field, std::string_view what, const std::string& name,
                             const std::vector<Named>& all) {
    std::vector<std::string_view> names(all.size());
    std::ranges::transform(all, names.begin(), &Named::name);
    throw InputError({}, std::move(field),
                     fmt::format("has no {} {}{}", what, cited(name),
                                 names.empty() ? ", nor any other" : suggestionFor(name, names)));
}

/// The first word that any name has decides, and of those names the shortest: "Walk" before "WalkBack".
const SourceModel::Animation* guessAnimation(const SourceModel& source,
                                             std::initializer_list<std::string_view> words) {
    const SourceModel::Animation* best = nullptr;
    for (const auto* word = words.begin(); word != words.end() && best == nullptr; ++word) {
        for (const SourceModel::Animation& animation : source.animations) {
            if (folded(animation.name).find(*word) != std::string::npos &&
                (best == nullptr || animation.name.size() < best->name.size())) {
                best = &animation;
            }
        }
    }
    return best;
}

ClipChoice chooseClips(const SourceModel& source, const ModelSpec& spec) {
    ClipChoice choice;
    const auto choose = [&](Clip clip, const std::optional<std::string>& name,
                            std::initializer_list<std::string_view> words) {
        if (!name) {
            choice[clip] = guessAnimation(source, words);
            return;
        }
        const auto found = std::ranges::find(source.animations, *name, &SourceModel::Animation::name);
        if (found == source.animations.end()) {
            refuseName(fmt::format("{}Clip", enumName(clip)), "animation", *name, source.animations);
        }
        choice[clip] = &*found;
    };
    choose(Clip::Idle, spec.idleClip, {"idle", "stand", "rest"});
    choose(Clip::Walk, spec.walkClip, {"walk", "march", "run", "move", "fly"});
    choose(Clip::Attack, spec.attackClip, {"attack", "strike", "slash", "shoot", "punch", "bite"});
    choose(Clip::Death, spec.deathClip, {"death", "dying", "dead", "die"});
    // A file of one take often calls it "Take 001".
    if (choice == ClipChoice() && !source.animations.empty()) {
        choice[Clip::Walk] = &source.animations.front();
    }
    return choice;
}

/// The file's own vertices, with those that are equal made one.
struct SkinMesh {
    std::vector<SourceModel::Vertex> vertices;
    std::vector<std::uint32_t> indices;
};

SkinMesh weldedMeshOf(const SourceModel& source) {
    constexpr std::size_t size = sizeof(SourceModel::Vertex);
    std::vector<unsigned> remap(source.vertices.size());
    SkinMesh mesh{{}, std::vector<std::uint32_t>(source.indices.size())};
    mesh.vertices.resize(meshopt_generateVertexRemap(remap.data(), source.indices.data(),
                                                     source.indices.size(), source.vertices.data(),
                                                     source.vertices.size(), size));
    meshopt_remapVertexBuffer(mesh.vertices.data(), source.vertices.data(), source.vertices.size(), size,
                              remap.data());
    meshopt_remapIndexBuffer(mesh.indices.data(), source.indices.data(), source.indices.size(), remap.data());
    return mesh;
}

/// Refuses one that a float could not draw.
Vec3<float> drawable(Vec3d position) {
    constexpr double farthest = 1e9;
    if (!(length(position) < farthest)) {
        refuseFile("has a vertex that is not a number, or is very far away, once it is posed");
    }
    return as<float>(position);
}

class ModelBaker {
public:
    ModelBaker(const SourceModel& source, const ModelSpec& spec)
        : source_(&source), spec_(&spec), choice_(chooseClips(source, spec)), mesh_(weldedMeshOf(source)) {}

    BakedModel bake() {
        place();
        addMeshes();
        addVertices();
        for (const Clip clip : enumValues<Clip>) {
            addClip(clip);
        }
        model_.textures = source_->textures;
        model_.fitsCollider = !spec_->scale;
        return std::move(model_);
    }

private:
    std::vector<Vec3<float>> positionsAt(const SourceModel::Animation* animation, double seconds) const {
        const SkinPose pose(*source_, animation, seconds, placement_);
        std::vector<Vec3<float>> positions(mesh_.vertices.size());
        std::ranges::transform(mesh_.vertices, positions.begin(), [&](const SourceModel::Vertex& vertex) {
            return drawable(pose.positionOf(vertex));
        });
        return positions;
    }

    std::vector<Vec3<float>> standing() const {
        const SourceModel::Animation* idle = choice_[Clip::Idle];
        return positionsAt(idle, idle != nullptr ? idle->start : 0);
    }

    void place() {
        // A model faces +Z if Y is up, and -Y if Z is. Stood upright, both face -Y.
        constexpr double toFaceX = 90;
        MeshUnits units{source_->units.up, spec_->scale.value_or(1)};
        if (spec_->up) {
            units.up = spec_->up == UpAxis::Y ? Vec3d{0, 1, 0} : Vec3d{0, 0, 1};
        }
        placement_ = placementOf({.file = {}, .rotation = spec_->rotation + toFaceX}, units);
        if (spec_->scale) {
            return;
        }
        const std::vector<Vec3<float>> positions = standing();
        const auto [lowest, highest] = std::ranges::minmax(positions, {}, &Vec3<float>::z);
        // Its own origin is most likely between its feet, unless that is outside it.
        double width = 0;
        const auto middle = [&](float Vec3<float>::* axis) -> double {
            const auto [low, high] = std::ranges::minmax(positions, {}, axis);
            width = std::max<double>(width, high.*axis - low.*axis);
            return low.*axis > 0 || high.*axis < 0 ? (low.*axis + high.*axis) / 2 : 0;
        };
        const Vec3d feet{middle(&Vec3<float>::x), middle(&Vec3<float>::y), lowest.z};
        constexpr double flattest = 1e-3;
        const double height = highest.z - lowest.z;
        if (height <= flattest * width) {
            throw InputError({}, "scale",
                             "is flat, so it cannot be made as tall as the collider; give a scale");
        }
        placement_ =
            Affine::scaling(Vec3d{1, 1, 1} * (1 / height)) * Affine::translation(feet * -1.0) * placement_;
    }

    /// Leaves in `mesh_` only the vertices that they use.
    void addMeshes() {
        const std::vector<Vec3<float>> positions = standing();
        const std::vector<Vec3<float>> seenFromAfar = inflated(mesh_.indices, positions);
        std::vector<std::uint32_t> indices = mesh_.indices;
        for (std::size_t level = 0; level < BakedModel::meshCount; ++level) {
            const std::size_t before = indices.size() / 3;
            const auto share = static_cast<std::size_t>(meshShares.at(level) * static_cast<double>(before));
            indices = simplified(indices, level == 0 ? positions : seenFromAfar,
                                 std::clamp(share, fewestMeshTriangles, mostMeshTriangles.at(level)));
            meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), positions.size());
            model_.meshes.at(level) = indices;
        }
        constexpr std::uint32_t unused = 0xFFFFFFFF;
        std::vector<std::uint32_t> newIndex(positions.size(), unused);
        std::vector<SourceModel::Vertex> used;
        for (std::vector<std::uint32_t>& level : model_.meshes) {
            for (std::uint32_t& index : level) {
                if (newIndex[index] == unused) {
                    newIndex[index] = static_cast<std::uint32_t>(used.size());
                    used.push_back(mesh_.vertices[index]);
                }
                index = newIndex[index];
            }
        }
        mesh_ = {std::move(used), {}};
    }

    void addVertices() {
        const std::optional<std::string>& tinted = spec_->tintedMaterial;
        if (tinted && std::ranges::count(source_->materials, *tinted, &SourceModel::Material::name) == 0) {
            refuseName("tintedMaterial", "material", *tinted, source_->materials);
        }
        const auto byte = [](float share) { return static_cast<std::uint8_t>(std::lround(255 * share)); };
        for (const SourceModel::Vertex& vertex : mesh_.vertices) {
            const SourceModel::Material& material = source_->materials[vertex.material];
            const auto [red, green, blue] = vertex.colour;
            model_.vertices.push_back({{byte(red), byte(green), byte(blue),
                                        byte(!tinted || material.name == *tinted ? 1.0F : 0.0F)},
                                       vertex.uv,
                                       material.texture ? static_cast<float>(*material.texture + 1) : 0});
            model_.twoSided = model_.twoSided || material.twoSided;
        }
    }

    /// How far a walk carries the model along the ground. The run moves the agent, so that is taken out.
    Vec3d travelOf(const SourceModel::Animation& walk) const {
        const std::vector<Vec3<float>> from = positionsAt(&walk, walk.start);
        const std::vector<Vec3<float>> to = positionsAt(&walk, walk.end);
        Vec2d sum;
        for (std::size_t vertex = 0; vertex < from.size(); ++vertex) {
            sum += as<double>((to[vertex] - from[vertex]).xy());
        }
        return withHeight(sum / static_cast<double>(from.size()), 0);
    }

    void addClip(Clip clip) {
        const SourceModel::Animation* animation = choice_[clip];
        BakedModel::Frames& frames = model_.clips[clip];
        if (animation == nullptr && clip != Clip::Idle) {
            frames = model_.clips[Clip::Idle];
            frames.isOwn = false;
            return;
        }
        const double start = animation != nullptr ? animation->start : 0;
        const double seconds = animation != nullptr ? animation->end - start : 0;
        const double steps = std::min(std::ceil(seconds * framesPerSecond), mostFramesPerClip - 1);
        frames = {model_.texels.size() / mesh_.vertices.size(), static_cast<std::size_t>(steps) + 1, seconds,
                  animation != nullptr};
        const Vec3d travel = clip == Clip::Walk ? travelOf(*animation) : Vec3d{};
        for (std::size_t frame = 0; frame < frames.count; ++frame) {
            const double share = static_cast<double>(frame) / std::max(steps, 1.0);
            const SkinPose pose(*source_, animation, start + share * seconds,
                                Affine::translation(travel * -share) * placement_);
            for (const SourceModel::Vertex& vertex : mesh_.vertices) {
                const Vec3d normal = pose.normalOf(vertex);
                const auto byte = [](double axis) { return std::round(127 * axis) + 127; };
                model_.texels.push_back(
                    {drawable(pose.positionOf(vertex)),
                     static_cast<float>(byte(normal.x) + 256 * (byte(normal.y) + 256 * byte(normal.z)))});
            }
        }
    }

    const SourceModel* source_;
    const ModelSpec* spec_;
    ClipChoice choice_;
    SkinMesh mesh_;
    Affine placement_;
    BakedModel model_;
};

} // namespace

Vec3<float> BakedModel::Texel::normal() const {
    const auto bytes = static_cast<std::uint32_t>(packedNormal);
    const auto axis = [&](unsigned shift) { return static_cast<float>(bytes >> shift & 255U) / 127 - 1; };
    return {axis(0), axis(8), axis(16)};
}

BakedModel bakeModel(const SourceModel& source, const ModelSpec& spec) {
    return ModelBaker(source, spec).bake();
}

} // namespace muster
