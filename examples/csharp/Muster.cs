// A C# binding for the part of muster.h that a simple game needs. The rest follows the same patterns.
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Muster
{
    public enum MathMode { OfPack, Float, Fixed }

    [StructLayout(LayoutKind.Sequential)]
    public struct Vec3
    {
        public double X, Y, Z;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Transform
    {
        public Vec3 Position;
        public float RotationX, RotationY, RotationZ, RotationW;
        public float Yaw;
        public uint Agent;
    }

    public sealed class MusterException : Exception
    {
        public MusterException(int result, string message) : base(message) { Result = result; }

        /// One of the MUSTER_ERROR_ values.
        public int Result { get; }
    }

    public sealed class Pack : IDisposable
    {
        internal readonly Native.Handle handle;

        /// From memory, since an engine's assets are seldom files.
        public Pack(byte[] bytes)
        {
            Native.Check(Native.muster_load_pack_from_memory(bytes, (UIntPtr)bytes.Length, out handle));
        }

        public int FindArchetype(string name)
        {
            int archetype;
            Native.Check(Native.muster_find_archetype(handle, Encoding.UTF8.GetBytes(name + "\0"), out archetype));
            return archetype;
        }

        // Destroying twice is a harmless error, which is what Dispose needs.
        public void Dispose() => Native.muster_destroy_pack(handle);
    }

    public sealed class State : IDisposable
    {
        internal Native.Handle handle;

        internal State() {}

        public void Dispose() => Native.muster_destroy_state(handle);
    }

    public sealed class Simulation : IDisposable
    {
        readonly Native.Handle handle;

        public Simulation(Pack pack, MathMode math = MathMode.OfPack)
        {
            var def = new Native.SimDef { Size = Marshal.SizeOf<Native.SimDef>(), Math = math };
            Native.Check(Native.muster_create_sim(pack.handle, ref def, out handle));
        }

        public ulong Hash
        {
            get
            {
                ulong hash;
                Native.Check(Native.muster_get_hash(handle, out hash));
                return hash;
            }
        }

        public void Step() => Native.Check(Native.muster_step(handle));

        /// Returns the id that it has after the next step.
        public uint Spawn(int archetype, int team, Vec3 position)
        {
            var def = new Native.AgentDef {
                Size = Marshal.SizeOf<Native.AgentDef>(), Archetype = archetype, Team = team, Position = position
            };
            uint agent;
            Native.Check(Native.muster_spawn_agent(handle, ref def, out agent));
            return agent;
        }

        public void Move(uint agent, Vec3 goal) => Native.Check(Native.muster_move_agent(handle, agent, goal));

        /// Grows the array only when it has to, so that a frame makes no garbage. Returns the count.
        public unsafe int ReadTransforms(double alpha, ref Transform[] transforms)
        {
            Transform* items;
            UIntPtr size;
            Native.Check(Native.muster_read_transforms(handle, alpha, out items, out size));
            int count = (int)size;
            if (transforms == null || transforms.Length < count)
                transforms = new Transform[count];
            for (int i = 0; i < count; ++i)
                transforms[i] = items[i];
            return count;
        }

        public State Save()
        {
            var state = new State();
            Native.Check(Native.muster_save_state(handle, out state.handle));
            return state;
        }

        public void Restore(State state) => Native.Check(Native.muster_restore_state(handle, state.handle));

        public void Dispose() => Native.muster_destroy_sim(handle);
    }

    static unsafe class Native
    {
        [StructLayout(LayoutKind.Sequential)]
        public struct Handle
        {
            public ulong Id;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct SimDef
        {
            public int Size;
            public MathMode Math;
            public int Role, Threads;
            public IntPtr ParallelFor, User;
            public ulong Seed;
            public int HasSeed, NoInterpolation;
        }

        [StructLayout(LayoutKind.Sequential)]
        public struct AgentDef
        {
            public int Size, Archetype;
            public Vec3 Position;
            public double Yaw;
            public Vec3 Goal;
            public IntPtr Squad;
            public int HasGoal, Team, Control, Reserved;
        }

        public static void Check(int result)
        {
            if (result == 0)
                return;
            byte* message = muster_last_error();
            int length = 0;
            while (message[length] != 0)
                ++length;
            throw new MusterException(result, Encoding.UTF8.GetString(message, length));
        }

        const string Library = "muster";

        [DllImport(Library)] static extern byte* muster_last_error();
        [DllImport(Library)] public static extern int muster_load_pack_from_memory(byte[] bytes, UIntPtr size, out Handle pack);
        [DllImport(Library)] public static extern int muster_destroy_pack(Handle pack);
        [DllImport(Library)] public static extern int muster_find_archetype(Handle pack, byte[] name, out int archetype);
        [DllImport(Library)] public static extern int muster_create_sim(Handle pack, ref SimDef def, out Handle sim);
        [DllImport(Library)] public static extern int muster_destroy_sim(Handle sim);
        [DllImport(Library)] public static extern int muster_step(Handle sim);
        [DllImport(Library)] public static extern int muster_spawn_agent(Handle sim, ref AgentDef def, out uint agent);
        [DllImport(Library)] public static extern int muster_move_agent(Handle sim, uint agent, Vec3 goal);
        [DllImport(Library)] public static extern int muster_get_hash(Handle sim, out ulong hash);
        [DllImport(Library)] public static extern int muster_save_state(Handle sim, out Handle state);
        [DllImport(Library)] public static extern int muster_restore_state(Handle sim, Handle state);
        [DllImport(Library)] public static extern int muster_destroy_state(Handle state);
        [DllImport(Library)] public static extern int muster_read_transforms(Handle sim, double alpha, out Transform* transforms, out UIntPtr count);
    }
}
