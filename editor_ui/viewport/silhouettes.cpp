#include "editor_ui/viewport/silhouettes.h"

#include <QtMath>

namespace muster::editor {
namespace {

constexpr Rgba livery{255, 0, 0, 255};
constexpr Rgba shaded{130, 0, 0, 255};
constexpr Rgba pale{180, 90, 0, 255};
constexpr Rgba dark{35, 22, 0, 255};

struct Hoop {
    float radius = 0;
    float height = 0;
    float lift = 0; ///< The normal's upward part, against 1 outward.
    Rgba colour;
};

/// Joins hoops into a smooth surface, whose depth from front to back is `depth` times its width.
void addTurned(LitMesh& mesh, std::initializer_list<Hoop> hoops, float depth) {
    constexpr std::uint32_t sides = 6;
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const Hoop& hoop : hoops) {
        for (std::uint32_t side = 0; side < sides; ++side) {
            const float angle = qDegreesToRadians(360.0F * (static_cast<float>(side) + 0.5F) / sides);
            const QVector3D outward(std::cos(angle), std::sin(angle), 0);
            mesh.vertices.push_back({outward * QVector3D(depth, 1, 0) * hoop.radius + upward * hoop.height,
                                     outward + upward * hoop.lift, hoop.colour});
        }
    }
    const auto top = static_cast<std::uint32_t>(mesh.vertices.size()) - sides;
    for (std::uint32_t below = first; below < top; ++below) {
        const std::uint32_t beside = (below - first) % sides == sides - 1 ? below + 1 - sides : below + 1;
        mesh.indices.insert(mesh.indices.end(),
                            {below, beside, beside + sides, below, beside + sides, below + sides});
    }
    for (std::uint32_t next = top + 2; next < top + sides; ++next) {
        mesh.indices.insert(mesh.indices.end(), {top, next - 1, next});
    }
}

/// A box with no bottom, whose front leans back by `rake`.
void addBlock(LitMesh& mesh, QVector3D low, QVector3D high, float rake, Rgba colour) {
    const auto corner = [&](bool front, bool left, bool top) {
        return QVector3D(front ? high.x() - (top ? rake : 0) : low.x(), left ? high.y() : low.y(),
                         top ? high.z() : low.z());
    };
    constexpr std::array<std::pair<bool, bool>, 5> around{
        {{false, false}, {true, false}, {true, true}, {false, true}, {false, false}}};
    for (std::size_t side = 0; side < 4; ++side) {
        const auto [front, left] = around.at(side);
        const auto [nextFront, nextLeft] = around.at(side + 1);
        mesh.addFace({corner(front, left, false), corner(nextFront, nextLeft, false),
                      corner(nextFront, nextLeft, true), corner(front, left, true)},
                     colour);
    }
    mesh.addFace({corner(false, false, true), corner(true, false, true), corner(true, true, true),
                  corner(false, true, true)},
                 colour);
}

LitMesh creature() {
    LitMesh mesh;
    addTurned(mesh, {{0.58F, 0, 0, shaded}, {0.95F, 0.66F, 1, livery}, {0.35F, 0.76F, 12, livery}}, 0.7F);
    addTurned(mesh, {{0.26F, 0.76F, -4, livery}, {0.5F, 0.88F, 0, pale}, {0.27F, 0.99F, 9, pale}}, 1);
    // A shield shows which way it faces.
    const QVector3D boss(0.98F, 0, 0.62F);
    const QVector3D left(0.68F, 0.62F, 0.62F);
    const QVector3D right(0.68F, -0.62F, 0.62F);
    const QVector3D point(0.72F, 0, 0.16F);
    mesh.addFace({boss, left, right}, pale);
    mesh.addFace({boss, point, left}, pale);
    mesh.addFace({boss, right, point}, pale);
    mesh.addFace({left, point, right}, shaded);
    return mesh;
}

LitMesh vehicle() {
    LitMesh mesh;
    addBlock(mesh, {-0.75F, -0.64F, 0}, {0.7F, 0.64F, 0.28F}, 0, dark);
    addBlock(mesh, {-0.85F, -0.5F, 0.18F}, {0.95F, 0.5F, 0.62F}, 0.4F, livery);
    addBlock(mesh, {-0.65F, -0.36F, 0.62F}, {0.25F, 0.36F, 1}, 0.25F, pale);
    return mesh;
}

LitMesh aircraft() {
    LitMesh mesh;
    const QVector3D nose(1, 0, 0.45F);
    const QVector3D left(-0.6F, 0.9F, 0.5F);
    const QVector3D right(-0.6F, -0.9F, 0.5F);
    const QVector3D spine(-0.3F, 0, 0.7F);
    const QVector3D keel(-0.3F, 0, 0.25F);
    const QVector3D fin(-0.7F, 0, 1);
    const QVector3D finRoot(0.2F, 0, 0.6F);
    mesh.addFace({nose, left, spine}, livery);
    mesh.addFace({nose, spine, right}, livery);
    mesh.addFace({nose, keel, left}, shaded);
    mesh.addFace({nose, right, keel}, shaded);
    mesh.addFace({spine, left, keel}, pale);
    mesh.addFace({spine, keel, right}, pale);
    mesh.addFace({finRoot, fin, spine}, pale);
    mesh.addFace({finRoot, spine, fin}, pale);
    return mesh;
}

} // namespace

LitMesh silhouette(MoveModel model) {
    switch (model) {
    case MoveModel::Vehicle:
        return vehicle();
    case MoveModel::Aircraft:
        return aircraft();
    case MoveModel::Creature:
        break;
    }
    return creature();
}

} // namespace muster::editor
