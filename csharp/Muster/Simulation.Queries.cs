// Queries answer for the last finished tick, and change no run. They fill arrays as reads do.
using System;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Muster.Interop;
using static Muster.Native;

namespace Muster
{
    public sealed unsafe partial class Simulation
    {
        public int QueryCylinder(Vec3 bottom, double radius, double height, ref uint[] agents)
        {
            uint* items;
            UIntPtr count;
            Check(muster_query_cylinder(Handle, bottom, radius, height, &items, &count));
            return Copy(items, count, ref agents);
        }

        public int QueryBox(Vec3 low, Vec3 high, ref uint[] agents)
        {
            uint* items;
            UIntPtr count;
            Check(muster_query_box(Handle, low, high, &items, &count));
            return Copy(items, count, ref agents);
        }

        public Hit CastRay(Vec3 from, Vec3 to, HitKind kinds = HitKind.Any)
        {
            Hit hit;
            Check(muster_cast_ray(Handle, from, to, kinds, &hit));
            return hit;
        }

        /// <summary>Returns the count of points. <paramref name="path"/> has the rest of the answer.</summary>
        public int FindPath(RouteDef route, ref Vec3[] points, out RoutePath path)
        {
            route.Size = (uint)sizeof(RouteDef);
            RoutePath found = muster_default_path();
            Check(muster_find_path(Handle, &route, &found));
            path = found;
            path.Points = null;
            return Copy(found.Points, found.PointCount, ref points);
        }

        public bool CanReach(RouteDef route)
        {
            route.Size = (uint)sizeof(RouteDef);
            Bool32 reachable;
            Check(muster_can_reach(Handle, &route, &reachable));
            return reachable;
        }

        /// <summary>False off the map, or over a void.</summary>
        public bool TryGetGroundHeight(Vec3 point, out double height)
        {
            height = 0;
            fixed (double* target = &height)
                return Found(muster_get_ground_height(Handle, point, target));
        }

        public Fit CheckSite(Site site)
        {
            Fit fit;
            Check(muster_check_site(Handle, &site, &fit));
            return fit;
        }

        /// <summary>Whether that journey can be made now, and could not be once all of these stood.</summary>
        public bool WouldCutOff(ReadOnlySpan<Site> sites, RouteDef route)
        {
            route.Size = (uint)sizeof(RouteDef);
            Bool32 cutOff;
            fixed (Site* first = &GetReference(sites))
                Check(muster_would_cut_off(Handle, first, CountOf(sites), &route, &cutOff));
            return cutOff;
        }
    }
}
