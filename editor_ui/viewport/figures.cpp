#include "editor_ui/viewport/figures.h"

namespace muster::editor {
namespace {

constexpr Rgba teamPaint{0, 0, 0, 255};
constexpr Rgba cloth{14, 14, 18, 120};
constexpr Rgba trim{52, 52, 52, 225};
constexpr Rgba skin{226, 188, 156, 0};
constexpr Rgba steel{205, 212, 222, 0};
constexpr Rgba wood{150, 112, 72, 0};
constexpr Rgba hide{84, 66, 54, 20};

/// The meshes that have a part.
struct Meshes {
    int first = 0;
    int last = 0;
};
constexpr Meshes finest{0, 0};
constexpr Meshes fine{0, 1};
constexpr Meshes allButCoarsest{0, 2};
constexpr Meshes coarse{2, 2};
constexpr Meshes coarsest{3, 3};

/// A joint's angle when idle, and then in each `KeyPose`.
using Angles = std::array<float, keyPoseCount + 1>;

Angles otherSide(Angles angles) {
    std::swap(angles[1], angles[2]);
    return angles;
}

struct RigBuilder {
    RigBuilder(float radius, float height) {
        rig.radius = radius;
        rig.height = height;
    }

    JointId joint(JointId parent, QVector3D pivot, const Angles& angles, QVector3D axis = {0, 1, 0}) {
        rig.joints.push_back(
            {parent, origin + pivot * scale, angles[0], {angles[1], angles[2], angles[3], angles[4]}, axis});
        return static_cast<JointId>(rig.joints.size() - 1);
    }

    void part(JointId joint, Shape shape, QVector3D from, QVector3D to, QVector2D girth, Rgba paint,
              Meshes meshes) {
        rig.parts.push_back({joint, shape,
                             placementBetween(origin + from * scale, origin + to * scale, girth * scale),
                             paint, meshes.first, meshes.last});
    }

    Rig rig;
    /// These place what is added next, so that a trunk can sit on a horse.
    QVector3D origin;
    float scale = 1;
};

using enum Shape;
constexpr JointId rootJoint = JointId::Root;

JointId addTrunk(RigBuilder& b, bool helmeted) {
    const JointId trunk = b.joint(rootJoint, {0, 0, 0.92F}, {0, 5, 5, -8, 16});
    b.part(trunk, Rod, {0, 0, 1.48F}, {0, 0, 0.78F}, {0.19F, 0.29F}, teamPaint, fine);
    // Broader, in place of the arms.
    b.part(trunk, Rod, {0, 0, 1.5F}, {0, 0, 0.7F}, {0.27F, 0.4F}, teamPaint, coarse);
    b.part(trunk, Ball, {0.01F, 0, 1.48F}, {0.01F, 0, 1.76F}, {0.135F, 0.135F}, skin,
           helmeted ? finest : allButCoarsest);
    if (helmeted) {
        b.part(trunk, Ball, {-0.01F, 0, 1.62F}, {-0.01F, 0, 1.82F}, {0.16F, 0.16F}, trim, finest);
        b.part(trunk, Ball, {0, 0, 1.44F}, {0, 0, 1.82F}, {0.16F, 0.16F}, trim, {1, 2});
    }
    return trunk;
}

void addLeg(RigBuilder& b, float y, const Angles& hip, const Angles& knee) {
    const JointId thigh = b.joint(rootJoint, {0, y, 0.9F}, hip);
    const JointId shin = b.joint(thigh, {0, y, 0.48F}, knee);
    b.part(thigh, Rod, {0, y, 0.9F}, {0, y, 0.45F}, {0.115F, 0.11F}, cloth, fine);
    b.part(shin, Rod, {0, y, 0.5F}, {0, y, 0}, {0.095F, 0.09F}, hide, fine);
    b.part(thigh, Spike, {0, y, 0.9F}, {0, y, -0.1F}, {0.19F, 0.19F}, teamPaint, coarse);
}

/// Returns the forearm, whose hand is at a height of 0.88.
JointId addArm(RigBuilder& b, JointId trunk, float y, const Angles& shoulder, const Angles& elbow) {
    const JointId upper = b.joint(trunk, {0, y, 1.42F}, shoulder);
    const JointId forearm = b.joint(upper, {0, y, 1.14F}, elbow);
    b.part(upper, Rod, {0, y * 0.9F, 1.48F}, {0, y, 1.11F}, {0.085F, 0.085F}, teamPaint, fine);
    b.part(forearm, Rod, {0, y, 1.16F}, {0, y, 0.85F}, {0.065F, 0.065F}, skin, finest);
    return forearm;
}

void addShield(RigBuilder& b, JointId trunk) {
    const JointId arm = addArm(b, trunk, 0.3F, {5, 15, -5, -10, 15}, {-85, -85, -85, -75, -85});
    b.part(arm, Rod, {0, 0.24F, 0.88F}, {0, 0.25F, 0.82F}, {0.32F, 0.25F}, trim, fine);
}

void addSword(RigBuilder& b, JointId trunk) {
    const JointId arm = addArm(b, trunk, -0.3F, {0, -20, 20, -125, -62}, {-55, -60, -55, -45, -8});
    const JointId wrist = b.joint(arm, {0, -0.3F, 0.88F}, {0, 0, 0, 15, 50});
    b.part(wrist, Spike, {0.05F, -0.3F, 0.88F}, {1, -0.3F, 0.88F}, {0.075F, 0.045F}, steel, allButCoarsest);
    b.part(wrist, Box, {0.07F, -0.3F, 0.76F}, {0.07F, -0.3F, 1}, {0.02F, 0.025F}, wood, finest);
}

void addPike(RigBuilder& b, JointId trunk) {
    const JointId arm = addArm(b, trunk, -0.3F, {5, -3, 10, 40, -58}, {-80, -75, -80, -85, -18});
    const JointId wrist = b.joint(arm, {0, -0.3F, 0.88F}, {0, 0, 0, 48, 58});
    b.part(wrist, Rod, {-0.8F, -0.3F, 0.88F}, {1.5F, -0.3F, 0.88F}, {0.028F, 0.028F}, wood, fine);
    b.part(wrist, Spike, {1.48F, -0.3F, 0.88F}, {1.85F, -0.3F, 0.88F}, {0.065F, 0.045F}, steel, fine);
    b.part(wrist, Spike, {-0.5F, -0.3F, 0.88F}, {1.85F, -0.3F, 0.88F}, {0.08F, 0.08F}, wood, coarse);
}

void addBow(RigBuilder& b, JointId trunk) {
    const JointId arm = addArm(b, trunk, 0.3F, {-5, 10, -20, -100, -118}, {-45, -45, -45, 0, 0});
    addArm(b, trunk, -0.3F, {0, -25, 25, -75, -30}, {-15, -35, -15, -95, -130});
    for (const float tip : {-0.72F, 0.72F}) {
        b.part(arm, Spike, {0, 0.26F, 0.84F}, {tip, 0.26F, 1.06F}, {0.055F, 0.055F}, wood, allButCoarsest);
    }
    b.part(arm, Rod, {-0.68F, 0.26F, 1.05F}, {0.68F, 0.26F, 1.05F}, {0.009F, 0.009F}, steel, finest);
    b.part(trunk, Rod, {-0.24F, -0.14F, 1.6F}, {-0.2F, 0.1F, 1}, {0.07F, 0.07F}, wood, finest);
}

Rig person(Figure figure) {
    RigBuilder b(0.4F, 1.8F);
    const JointId trunk = addTrunk(b, figure == Figure::Swordsman || figure == Figure::Pikeman);
    addLeg(b, 0.125F, {0, -34, 24, -10, -30}, {0, 12, 42, 8, 24});
    addLeg(b, -0.125F, {0, 24, -34, 12, 20}, {0, 42, 12, 4, 6});
    b.part(trunk, Ball, {0, 0, -0.2F}, {0, 0, 1.8F}, {0.42F, 0.42F}, teamPaint, coarsest);
    if (figure == Figure::Walker) {
        constexpr Angles shoulder{0, 28, -28, 0, 0};
        constexpr Angles elbow{-12, -15, -45, -12, -12};
        addArm(b, trunk, 0.3F, shoulder, elbow);
        addArm(b, trunk, -0.3F, otherSide(shoulder), otherSide(elbow));
    } else if (figure == Figure::Archer) {
        addBow(b, trunk);
    } else {
        addShield(b, trunk);
        (figure == Figure::Pikeman ? addPike : addSword)(b, trunk);
    }
    return b.rig;
}

/// A metre high at the head.
void addQuadruped(RigBuilder& b, Rgba coat) {
    b.part(rootJoint, Rod, {0.36F, 0, 0.58F}, {-0.46F, 0, 0.58F}, {0.19F, 0.17F}, coat, allButCoarsest);
    const JointId neck = b.joint(rootJoint, {0.3F, 0, 0.62F}, {0, 8, -4, -25, 40});
    b.part(neck, Rod, {0.26F, 0, 0.58F}, {0.48F, 0, 0.94F}, {0.11F, 0.08F}, coat, fine);
    b.part(neck, Spike, {0.38F, 0, 0.94F}, {0.8F, 0, 0.76F}, {0.12F, 0.1F}, hide, allButCoarsest);
    b.part(rootJoint, Spike, {-0.44F, 0, 0.68F}, {-0.72F, 0, 0.42F}, {0.05F, 0.05F}, hide, finest);
    constexpr Angles swing{0, -32, 32, 0, 0};
    for (const float x : {0.26F, -0.36F}) {
        for (const float y : {0.1F, -0.1F}) {
            const JointId leg = b.joint(rootJoint, {x, y, 0.52F}, x * y > 0 ? swing : otherSide(swing));
            b.part(leg, Rod, {x, y, 0.52F}, {x, y, 0}, {0.055F, 0.05F}, hide, fine);
            b.part(leg, Spike, {x, y, 0.52F}, {x, y, 0}, {0.09F, 0.09F}, hide, coarse);
        }
    }
}

Rig beast() {
    RigBuilder b(0.48F, 1);
    addQuadruped(b, teamPaint);
    b.part(rootJoint, Ball, {-0.6F, 0, 0.5F}, {0.7F, 0, 0.6F}, {0.4F, 0.35F}, teamPaint, coarsest);
    return b.rig;
}

Rig rider() {
    RigBuilder b(0.8F, 2.4F);
    b.part(rootJoint, Ball, {0, 0, -0.2F}, {0, 0, 2.3F}, {0.95F, 0.5F}, teamPaint, coarsest);
    b.scale = 1.8F;
    addQuadruped(b, cloth);
    b.scale = 1;
    b.origin = {-0.05F, 0, 0.56F};
    const JointId trunk = addTrunk(b, true);
    for (const float y : {0.3F, -0.3F}) {
        b.part(rootJoint, Rod, {0, y * 0.6F, 0.9F}, {0.18F, y * 1.2F, 0.2F}, {0.1F, 0.1F}, hide, finest);
    }
    addShield(b, trunk);
    addPike(b, trunk);
    return b.rig;
}

Rig vehicle(Figure figure) {
    RigBuilder b(1, 1.5F);
    b.part(rootJoint, Box, {0, 0, 0.3F}, {0, 0, 0.62F}, {0.85F, 0.48F},
           figure == Figure::Catapult ? teamPaint : wood, allButCoarsest);
    b.part(rootJoint, Box, {0, 0, 0}, {0, 0, 1.1F}, {0.8F, 0.5F}, teamPaint, coarsest);
    for (const float x : {0.52F, -0.52F}) {
        for (const float y : {0.5F, -0.5F}) {
            b.part(rootJoint, Rod, {x, y, 0.32F}, {x, y * 1.24F, 0.32F}, {0.33F, 0.35F}, hide, fine);
        }
    }
    if (figure == Figure::Catapult) {
        const JointId arm = b.joint(rootJoint, {0.25F, 0, 0.65F}, {12, 12, 12, -4, 85});
        b.part(arm, Rod, {0.3F, 0, 0.68F}, {-0.85F, 0, 0.78F}, {0.07F, 0.07F}, wood, allButCoarsest);
        b.part(arm, Ball, {-0.85F, 0, 0.72F}, {-0.85F, 0, 1}, {0.18F, 0.18F}, steel, fine);
        for (const float y : {0.4F, -0.4F}) {
            b.part(rootJoint, Box, {0.45F, y, 0.6F}, {0.4F, y, 1.4F}, {0.06F, 0.06F}, wood, allButCoarsest);
        }
        b.part(rootJoint, Box, {0.4F, -0.48F, 1.4F}, {0.4F, 0.48F, 1.4F}, {0.08F, 0.08F}, teamPaint, fine);
        return b.rig;
    }
    b.part(rootJoint, Rod, {-0.8F, 0, 0.95F}, {0.62F, 0, 0.95F}, {0.55F, 0.56F}, teamPaint, allButCoarsest);
    if (figure == Figure::Ram) {
        // Its pivot is far above it, so that it slides more than it turns.
        const JointId log = b.joint(rootJoint, {0, 0, 6}, {0, 0, 0, 3.5F, -6});
        b.part(log, Rod, {1.1F, 0, 0.85F}, {-0.9F, 0, 0.85F}, {0.15F, 0.15F}, wood, allButCoarsest);
        b.part(log, Ball, {1, 0, 0.85F}, {1.36F, 0, 0.85F}, {0.2F, 0.2F}, steel, fine);
    }
    return b.rig;
}

Rig flyer() {
    RigBuilder b(1, 1);
    b.part(rootJoint, Ball, {-0.6F, 0, 0.45F}, {0.6F, 0, 0.45F}, {0.2F, 0.2F}, teamPaint, allButCoarsest);
    b.part(rootJoint, Spike, {-0.7F, 0, 0.45F}, {1, 0, 0.45F}, {0.2F, 1}, teamPaint, coarsest);
    b.part(rootJoint, Spike, {-0.95F, 0, 0.5F}, {-0.2F, 0, 0.45F}, {0.03F, 0.3F}, cloth, allButCoarsest);
    const JointId neck = b.joint(rootJoint, {0.45F, 0, 0.47F}, {0, 0, 0, -30, 45});
    b.part(neck, Spike, {0.45F, 0, 0.5F}, {1, 0, 0.48F}, {0.12F, 0.12F}, steel, fine);
    for (const float side : {1.0F, -1.0F}) {
        const QVector3D hinge(side, 0, 0);
        const JointId inner = b.joint(rootJoint, {0, 0.12F * side, 0.5F}, {8, 30, -20, 45, -25}, hinge);
        const JointId outer = b.joint(inner, {0, 0.6F * side, 0.5F}, {-10, 8, -25, 10, -20}, hinge);
        b.part(inner, Box, {0.1F, 0.1F * side, 0.5F}, {0.1F, 0.6F * side, 0.5F}, {0.26F, 0.02F}, teamPaint,
               allButCoarsest);
        b.part(outer, Spike, {0.1F, 0.6F * side, 0.5F}, {0.05F, 1.3F * side, 0.5F}, {0.28F, 0.03F}, trim,
               allButCoarsest);
    }
    return b.rig;
}

Rig buildRig(Figure figure) {
    switch (figure) {
    case Figure::Walker:
    case Figure::Swordsman:
    case Figure::Pikeman:
    case Figure::Archer:
        return person(figure);
    case Figure::Beast:
        return beast();
    case Figure::Rider:
        return rider();
    case Figure::Cart:
    case Figure::Ram:
    case Figure::Catapult:
        return vehicle(figure);
    case Figure::Flyer:
        return flyer();
    }
    return {};
}

} // namespace

Figure figureOf(const Archetype& archetype) {
    if (archetype.appearance.figure) {
        return *archetype.appearance.figure;
    }
    const std::optional<Attack>& attack = archetype.attack;
    const Collider& body = archetype.collider;
    if (archetype.move.model == MoveModel::Aircraft) {
        return Figure::Flyer;
    }
    if (archetype.move.model == MoveModel::Vehicle) {
        if (!attack) {
            return Figure::Cart;
        }
        return attack->projectile ? Figure::Catapult : Figure::Ram;
    }
    if (attack && attack->projectile) {
        return Figure::Archer;
    }
    if (body.height < 1.3 && body.height < 3.5 * body.radius) {
        return Figure::Beast;
    }
    if (!attack) {
        return Figure::Walker;
    }
    if (body.radius > 0.55 && archetype.move.speed >= 5) {
        return Figure::Rider;
    }
    return attack->range > 0.7 * body.height ? Figure::Pikeman : Figure::Swordsman;
}

const Rig& rigOf(Figure figure) {
    static const EnumArray<Figure, Rig> rigs = [] {
        EnumArray<Figure, Rig> built;
        for (const Figure each : enumValues<Figure>) {
            built[each] = buildRig(each);
        }
        return built;
    }();
    return rigs[figure];
}

} // namespace muster::editor
