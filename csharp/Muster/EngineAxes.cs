using System;
using System.Runtime.InteropServices;

namespace Muster
{
    /// <summary>Where to draw an agent, in an engine's units and axes. The rotation is a quaternion.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct EngineTransform
    {
        public float X, Y, Z;
        public float RotationX, RotationY, RotationZ, RotationW;
        public uint Agent;
    }

    /// <summary>Commands, queries and events are in Muster's axes, so a game converts their points.</summary>
    public static class EngineAxes
    {
        const double CentimetresPerMetre = 100;

        public static Vec3 FromMuster(this Axes axes, Vec3 point)
        {
            switch (axes)
            {
                case Axes.Muster: return point;
                case Axes.Unreal: return Scaled(point.X, -point.Y, point.Z, CentimetresPerMetre);
                case Axes.Unity: return new Vec3(point.X, point.Z, point.Y);
                case Axes.Godot: return new Vec3(point.X, point.Z, -point.Y);
                default: throw new ArgumentOutOfRangeException(nameof(axes));
            }
        }

        public static Vec3 ToMuster(this Axes axes, double x, double y, double z)
        {
            switch (axes)
            {
                case Axes.Muster: return new Vec3(x, y, z);
                case Axes.Unreal: return Scaled(x, -y, z, 1 / CentimetresPerMetre);
                case Axes.Unity: return new Vec3(x, z, y);
                case Axes.Godot: return new Vec3(x, -z, y);
                default: throw new ArgumentOutOfRangeException(nameof(axes));
            }
        }

        static Vec3 Scaled(double x, double y, double z, double factor) => new Vec3(x * factor, y * factor, z * factor);
    }
}
