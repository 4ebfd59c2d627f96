using UnityEngine;

namespace Muster
{
    public static class UnityAxes
    {
        public static Vec3 ToMuster(this Vector3 point) => Axes.Unity.ToMuster(point.x, point.y, point.z);

        public static Vector3 ToUnity(this Vec3 point)
        {
            Vec3 converted = Axes.Unity.FromMuster(point);
            return new Vector3((float)converted.X, (float)converted.Y, (float)converted.Z);
        }
    }
}
