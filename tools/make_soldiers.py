"""Writes the sample soldiers to resources/scenarios/models: one skinned body, with three sets of arms and clips.

They are built with X forward, Y to the left and Z up, in metres, and turned to glTF's axes as they are written.
"""

import json
import math
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

Vector = tuple[float, float, float]
Quaternion = tuple[float, float, float, float]
# For each bone, its degrees about X, Y and Z. About Y, more tips a trunk forward and swings a limb back.
# "shift" moves the hips.
Pose = dict[str, Vector]
Keys = list[tuple[float, Pose]]

ZERO: Vector = (0, 0, 0)
FOLDER = Path(__file__).resolve().parent.parent / "resources" / "scenarios" / "models"

# As a screen shows them. "team" is the one to tint.
COLOURS: dict[str, Vector] = {
    "team": (0.90, 0.90, 0.90),
    "steel": (0.76, 0.79, 0.83),
    "mail": (0.42, 0.45, 0.50),
    "skin": (0.87, 0.69, 0.56),
    "leather": (0.33, 0.23, 0.17),
    "wood": (0.58, 0.43, 0.27),
}

# Each bone's parent and joint. Parents come first.
BONES: dict[str, tuple[str, Vector]] = {"hips": ("", (0, 0, 0.95)), "chest": ("hips", (0, 0, 1.05))}
BONES["head"] = ("chest", (0, 0, 1.52))
for side, y in (("L", 1), ("R", -1)):
    BONES["arm" + side] = ("chest", (0, 0.27 * y, 1.43))
    BONES["forearm" + side] = ("arm" + side, (0, 0.29 * y, 1.15))
    BONES["hand" + side] = ("forearm" + side, (0, 0.29 * y, 0.88))
    BONES["thigh" + side] = ("hips", (0, 0.11 * y, 0.92))
    BONES["shin" + side] = ("thigh" + side, (0, 0.12 * y, 0.5))


def add(a: Vector, b: Vector, scale: float = 1) -> Vector:
    return (a[0] + b[0] * scale, a[1] + b[1] * scale, a[2] + b[2] * scale)


def cross(a: Vector, b: Vector) -> Vector:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def unit(vector: Vector) -> Vector:
    return add(ZERO, vector, 1 / math.hypot(*vector))


def to_gltf(vector: Vector) -> Vector:
    return (vector[1], vector[2], vector[0])


@dataclass
class Ring:
    """A cross-section, which may follow two bones equally. A radius of 0 closes the end in a point."""

    centre: Vector
    radii: tuple[float, float]
    bones: str


@dataclass
class Surface:
    positions: list[Vector] = field(default_factory=list)
    bones: list[list[str]] = field(default_factory=list)
    triangles: list[tuple[int, int, int]] = field(default_factory=list)

    def loft(self, rings: Sequence[Ring], sides: int) -> None:
        """Joins the rings into a closed tube. The first radius is along X, or along Z for a tube that lies along X."""
        axis = unit(add(rings[-1].centre, rings[0].centre, -1))
        second = unit(cross(axis, (0, 0, 1) if abs(axis[0]) > 0.8 else (1, 0, 0)))
        first = cross(second, axis)
        # An open end would be simplified away long before a closed one.
        ends = [[Ring(ring.centre, (0, 0), ring.bones)] if ring.radii[0] > 0 else [] for ring in (rings[0], rings[-1])]
        rings = [*ends[0], *rings, *ends[1]]
        loops: list[list[int]] = []
        for ring in rings:
            count = sides if ring.radii[0] > 0 else 1
            loops.append([len(self.positions) + corner % count for corner in range(sides + 1)])
            for corner in range(count):
                angle = 2 * math.pi * corner / sides
                ahead = add(ring.centre, first, ring.radii[0] * math.cos(angle))
                self.positions.append(add(ahead, second, ring.radii[1] * math.sin(angle)))
                self.bones.append(ring.bones.split())
        for below, above in zip(loops, loops[1:]):
            for i in range(sides):
                halves = (below[i], below[i + 1], above[i + 1]), (below[i], above[i + 1], above[i])
                self.triangles += [corners for corners in halves if len(set(corners)) == 3]

    def normals(self) -> list[Vector]:
        sums = [ZERO] * len(self.positions)
        for corners in self.triangles:
            a, b, c = (self.positions[corner] for corner in corners)
            for corner in corners:
                sums[corner] = add(sums[corner], cross(add(b, a, -1), add(c, a, -1)))
        return [unit(total) for total in sums]


Surfaces = dict[str, Surface]


def upright(surface: Surface, sides: int, y: float, *rings: tuple[float, float, float, float, str]) -> None:
    """Each ring is its x, its z, its two radii and its bones."""
    surface.loft([Ring((x, y, z), (deep, wide), bones) for x, z, deep, wide, bones in rings], sides)


def held(surface: Surface, sides: int, hand: str, *rings: tuple[float, float, float]) -> None:
    """Points forward from a hand. Each ring is how far along it is, and its two radii."""
    grip = BONES[hand][1]
    surface.loft([Ring(add(grip, (along, 0, 0)), (tall, wide), hand) for along, tall, wide in rings], sides)


def add_body(parts: Surfaces, sleeves: str) -> None:
    upright(parts["team"], 6, 0, (0, 0.80, 0, 0, "hips"), (0, 0.66, 0.23, 0.27, "hips"),
            (0, 1.04, 0.15, 0.20, "hips chest"), (0.01, 1.40, 0.19, 0.29, "chest"), (0, 1.56, 0, 0, "chest"))
    upright(parts["leather"], 6, 0, (0, 0.97, 0.18, 0.23, "hips"), (0, 1.06, 0.165, 0.22, "hips chest"))
    upright(parts["skin"], 5, 0, (0.02, 1.46, 0, 0, "head"), (0.02, 1.56, 0.10, 0.10, "head"),
            (0.01, 1.70, 0.115, 0.11, "head"))
    for side, y in (("L", 1), ("R", -1)):
        arm, forearm, hand, thigh, shin = (bone + side for bone in ("arm", "forearm", "hand", "thigh", "shin"))
        upright(parts["team"], 4, 0.27 * y, (0, 1.24, 0.105, 0.10, arm), (0, 1.44, 0.12, 0.12, arm), (0, 1.52, 0, 0, arm))
        upright(parts[sleeves], 4, 0.29 * y, (0, 0.92, 0.055, 0.055, forearm), (0, 1.15, 0.075, 0.07, f"{arm} {forearm}"),
                (0, 1.30, 0.075, 0.07, arm))
        upright(parts["skin"], 3, 0.29 * y, (0, 0.81, 0, 0, hand), (0, 0.89, 0.07, 0.07, hand), (0, 0.98, 0, 0, forearm))
        upright(parts[sleeves], 4, 0.12 * y, (0, 0.36, 0.08, 0.08, shin), (0.01, 0.5, 0.095, 0.09, f"{thigh} {shin}"),
                (0, 0.80, 0.10, 0.09, thigh))
        upright(parts["leather"], 4, 0.12 * y, (0.05, 0, 0, 0, shin), (0.06, 0, 0.18, 0.09, shin),
                (0, 0.13, 0.08, 0.075, shin), (0, 0.40, 0.10, 0.095, shin))


def add_sword_and_shield(parts: Surfaces) -> None:
    add_body(parts, "mail")
    upright(parts["steel"], 6, 0, (-0.01, 1.64, 0.145, 0.14, "head"), (0, 1.75, 0.12, 0.115, "head"), (0, 1.84, 0, 0, "head"))
    upright(parts["team"], 3, 0, (0, 1.78, 0, 0, "head"), (-0.04, 1.88, 0.11, 0.05, "head"), (-0.2, 1.92, 0, 0, "head"))
    held(parts["steel"], 4, "handR", (0.08, 0.045, 0.018), (0.78, 0.04, 0.018), (0.92, 0, 0))
    held(parts["leather"], 4, "handR", (-0.12, 0, 0), (0.06, 0.03, 0.03), (0.08, 0.13, 0.03), (0.11, 0, 0))
    # The shield is square to the forearm, so it faces forward when the elbow is bent.
    upright(parts["team"], 8, 0.24, (0, 0.76, 0, 0, "handL"), (0, 0.82, 0.34, 0.28, "handL"))
    upright(parts["wood"], 8, 0.24, (0, 0.82, 0.34, 0.28, "handL"), (0, 0.84, 0, 0, "handL"))
    upright(parts["steel"], 5, 0.24, (0, 0.70, 0, 0, "handL"), (0, 0.78, 0.09, 0.09, "handL"))


def add_pike(parts: Surfaces) -> None:
    add_body(parts, "mail")
    upright(parts["steel"], 6, 0, (0, 1.68, 0, 0, "head"), (0, 1.65, 0.22, 0.21, "head"), (0, 1.72, 0.125, 0.12, "head"),
            (0, 1.83, 0, 0, "head"))
    held(parts["wood"], 3, "handR", (-0.9, 0.026, 0.026), (1.75, 0.024, 0.024))
    held(parts["steel"], 4, "handR", (1.7, 0, 0), (1.82, 0.055, 0.025), (2.12, 0, 0))
    held(parts["team"], 3, "handR", (1.38, 0, 0), (1.66, 0.09, 0.04), (1.7, 0, 0))


def add_bow(parts: Surfaces) -> None:
    add_body(parts, "leather")
    upright(parts["team"], 6, 0, (-0.07, 1.48, 0.15, 0.16, "chest"), (-0.045, 1.70, 0.145, 0.14, "head"),
            (-0.04, 1.82, 0, 0, "head"))
    parts["leather"].loft([Ring((-0.22, 0.1, 1), (0, 0), "chest"), Ring((-0.25, -0.14, 1.5), (0.08, 0.08), "chest")], 4)
    parts["steel"].loft([Ring((-0.25, -0.13, 1.46), (0.04, 0.04), "chest"), Ring((-0.26, -0.19, 1.64), (0.07, 0.07), "chest"),
                         Ring((-0.26, -0.19, 1.65), (0, 0), "chest")], 4)
    curve = ((-0.75, 1.1, 0), (-0.42, 0.93, 0.025), (0, 0.86, 0.035), (0.42, 0.93, 0.025), (0.75, 1.1, 0))
    parts["wood"].loft([Ring((x, 0.29, z), (radius, radius), "handL") for x, z, radius in curve], 3)
    parts["steel"].loft([Ring((x, 0.29, 1.1), (0.006, 0.006), "handL") for x in (-0.74, 0.74)], 3)


def swing(**degrees: float) -> Pose:
    """Turns bones about Y alone."""
    return {bone: (0, angle, 0) for bone, angle in degrees.items()}


def layered(base: Pose, extra: Pose) -> Pose:
    return {bone: add(base.get(bone, ZERO), extra.get(bone, ZERO)) for bone in base | extra}


def looped(stance: Pose, seconds: float, motion: Callable[[float], Pose]) -> Keys:
    steps = 12
    return [(seconds * step / steps, layered(stance, motion(2 * math.pi * step / steps))) for step in range(steps + 1)]


def breathing(phase: float) -> Pose:
    sway = math.sin(phase)
    return swing(chest=1.5 * sway, armL=-2 * sway, armR=-2 * sway) | {
        "head": (0, 0, 9 * math.cos(phase)), "thighL": (4, -6, 0), "thighR": (-4, 6, 0)}


def walking(phase: float) -> Pose:
    step, lift = math.sin(phase), math.cos(phase)
    return swing(thighL=-32 * step - 8, thighR=32 * step - 8, shinL=14 + 48 * max(lift, 0), shinR=14 + 48 * max(-lift, 0),
                 armL=9 * step, armR=-12 * step) | {"chest": (0, 6, 7 * step), "shift": (0, 0, -0.07 * step * step)}


LUNGE = swing(thighL=-38, shinL=32, thighR=22, shinR=10) | {"shift": (0.14, 0, -0.09)}
BRACE = swing(thighL=-14, shinL=8, thighR=10, shinR=14) | {"shift": (-0.04, 0, -0.02)}


def dying(stance: Pose) -> Keys:
    hit = stance | swing(chest=-22, head=-20, thighR=14, shinR=18) | {"shift": (-0.08, 0, -0.02)}
    buckled = stance | swing(hips=-24, chest=16, thighL=-46, shinL=88, thighR=-30, shinR=76, head=14) | {
        "shift": (-0.22, 0, -0.33), "armL": (30, -20, 0), "armR": (-30, -20, 0)}
    lying = swing(hips=-88, thighL=-22, shinL=40, thighR=2, shinR=6, forearmL=-6, forearmR=-6, handR=92, handL=-88) | {
        "shift": (-0.5, 0, -0.78), "armL": (55, 0, 0), "armR": (-40, 0, 0), "head": (0, 0, 35)}
    return [(0, stance), (0.15, hit), (0.45, buckled), (0.8, lying), (0.88, layered(lying, swing(chest=7))), (1, lying)]


@dataclass
class Soldier:
    name: str
    build: Callable[[Surfaces], None]
    stance: Pose
    # At the end of the wind-up, and as the blow lands.
    raised: Pose
    struck: Pose

    def clips(self) -> dict[str, Keys]:
        raised, struck = self.stance | self.raised, self.stance | self.struck
        return {
            "idle": looped(self.stance, 3, breathing),
            "walk": looped(self.stance, 0.9, walking),
            "attack": [(0, self.stance), (0.28, raised), (0.35, raised), (0.5, struck), (0.62, struck), (1, self.stance)],
            "death": dying(self.stance),
        }


SOLDIERS = (
    Soldier("swordsman", add_sword_and_shield,
            swing(armL=-5, armR=4, forearmR=-62, handR=8) | {"forearmL": (0, -82, 0), "handL": (12, 0, 0)},
            BRACE | swing(armR=-140, forearmR=-45, handR=35) | {"chest": (0, -8, -24)},
            LUNGE | swing(armR=-72, forearmR=-8, handR=68, armL=18) | {"chest": (0, 16, 22)}),
    Soldier("pikeman", add_pike,
            swing(armR=2, forearmR=-72, handR=-4, armL=-4, forearmL=-24),
            BRACE | swing(armR=42, forearmR=-92, handR=50, forearmL=-40) | {"chest": (0, -2, -14), "armL": (-32, -38, 0)},
            LUNGE | swing(armR=-58, forearmR=-22, handR=66, forearmL=-12) | {"chest": (0, 14, 8), "armL": (-28, -68, 0)}),
    Soldier("archer", add_bow,
            swing(armL=-8, forearmL=-42, armR=4, forearmR=-22),
            BRACE | swing(forearmL=0, forearmR=-20) | {
                "chest": (0, -10, -50), "head": (0, 0, 45), "armL": (0, -98, 45), "armR": (0, -88, 0), "forearmR": (105, 0, 0)},
            BRACE | swing(forearmL=0) | {
                "chest": (0, -10, -50), "head": (0, 0, 45), "armL": (0, -95, 45), "armR": (0, -85, -55), "forearmR": (120, 0, 0)}),
)


def quaternion(degrees: Vector) -> Quaternion:
    """About X, then Y, then Z, in glTF's axes."""
    (cx, sx), (cy, sy), (cz, sz) = ((math.cos(half), math.sin(half)) for half in (math.radians(d) / 2 for d in degrees))
    axis = (sx * cy * cz - cx * sy * sz, cx * sy * cz + sx * cy * sz, cx * cy * sz - sx * sy * cz)
    return (*to_gltf(axis), cx * cy * cz + sx * sy * sz)


class Buffer:
    TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
    COMPONENTS = {"f": 5126, "H": 5123}

    def __init__(self) -> None:
        self.content = b""
        self.views: list[dict[str, int]] = []
        self.accessors: list[dict[str, object]] = []

    def add(self, rows: Sequence[Sequence[float]], code: str = "f") -> int:
        """Returns the index of the rows' accessor. Rounding keeps the file the same on every machine."""
        rows = [[round(value, 5) + 0 for value in row] for row in rows]
        packed = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        self.views.append({"buffer": 0, "byteOffset": len(self.content), "byteLength": len(packed)})
        self.content += packed + bytes(-len(packed) % 4)
        self.accessors.append({
            "bufferView": len(self.views) - 1, "componentType": self.COMPONENTS[code], "count": len(rows),
            "type": self.TYPES[len(rows[0])], "min": [min(column) for column in zip(*rows)],
            "max": [max(column) for column in zip(*rows)]})
        return len(self.accessors) - 1


def primitive(buffer: Buffer, surface: Surface, material: int) -> dict[str, object]:
    joints = [[list(BONES).index(bone) for bone in bones] + [0] * (4 - len(bones)) for bones in surface.bones]
    weights = [[1 / len(bones)] * len(bones) + [0] * (4 - len(bones)) for bones in surface.bones]
    attributes = {
        "POSITION": buffer.add([to_gltf(position) for position in surface.positions]),
        "NORMAL": buffer.add([to_gltf(normal) for normal in surface.normals()]),
        "JOINTS_0": buffer.add(joints, "H"),
        "WEIGHTS_0": buffer.add(weights),
    }
    indices = buffer.add([[corner] for corners in surface.triangles for corner in corners], "H")
    return {"attributes": attributes, "indices": indices, "material": material}


def animation(buffer: Buffer, name: str, keys: Keys) -> dict[str, object]:
    times = buffer.add([[time] for time, _ in keys])
    shifts = [to_gltf(add(BONES["hips"][1], pose.get("shift", ZERO))) for _, pose in keys]
    tracks = [(0, "translation", buffer.add(shifts))]
    for node, bone in enumerate(BONES):
        tracks.append((node, "rotation", buffer.add([quaternion(pose.get(bone, ZERO)) for _, pose in keys])))
    return {
        "name": name,
        "samplers": [{"input": times, "output": output} for _, _, output in tracks],
        "channels": [{"sampler": i, "target": {"node": node, "path": path}} for i, (node, path, _) in enumerate(tracks)],
    }


def bone_node(name: str) -> dict[str, object]:
    parent, joint = BONES[name]
    node: dict[str, object] = {"name": name}
    node["translation"] = [round(metres, 5) for metres in to_gltf(add(joint, BONES[parent][1] if parent else ZERO, -1))]
    if children := [index for index, (above, _) in enumerate(BONES.values()) if above == name]:
        node["children"] = children
    return node


def glb_of(soldier: Soldier) -> bytes:
    parts = {name: Surface() for name in COLOURS}
    soldier.build(parts)
    used = [name for name, surface in parts.items() if surface.triangles]
    buffer = Buffer()
    unbinding = [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *to_gltf(add(ZERO, joint, -1)), 1] for _, joint in BONES.values()]
    document: dict[str, object] = {
        "asset": {"version": "2.0", "generator": "tools/make_soldiers.py"},
        "scene": 0,
        "scenes": [{"nodes": [0, len(BONES)]}],
        "nodes": [*map(bone_node, BONES), {"name": soldier.name, "mesh": 0, "skin": 0}],
        "skins": [{"joints": list(range(len(BONES))), "inverseBindMatrices": buffer.add(unbinding)}],
        "meshes": [{"primitives": [primitive(buffer, parts[name], index) for index, name in enumerate(used)]}],
        "materials": [{"name": name, "pbrMetallicRoughness": {
            "baseColorFactor": [*(round(channel**2.2, 4) for channel in COLOURS[name]), 1], "metallicFactor": 0}}
            for name in used],
        "animations": [animation(buffer, name, keys) for name, keys in soldier.clips().items()],
    }
    document |= {"accessors": buffer.accessors, "bufferViews": buffer.views, "buffers": [{"byteLength": len(buffer.content)}]}
    text = json.dumps(document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(buffer.content), b"BIN") + buffer.content
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def main() -> None:
    for soldier in SOLDIERS:
        (FOLDER / f"{soldier.name}.glb").write_bytes(glb_of(soldier))


if __name__ == "__main__":
    main()
