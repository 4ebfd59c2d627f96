using System;
using System.Runtime.InteropServices;
using static Muster.Interop;
using static Muster.Native;

namespace Muster
{
    /// <summary>A scenario and its baked map. Its simulations and states go on working after it is disposed.</summary>
    public sealed unsafe class Pack : IDisposable
    {
        /// <summary>The bytes are not needed afterwards.</summary>
        public Pack(ReadOnlySpan<byte> bytes)
        {
            PackHandle handle;
            fixed (byte* first = &MemoryMarshal.GetReference(bytes))
                Check(muster_load_pack_from_memory(first, CountOf(bytes), &handle));
            Handle = handle;
        }

        /// <summary>For calls to <see cref="Native"/>.</summary>
        public PackHandle Handle { get; }

        public PackInfo Info
        {
            get
            {
                PackInfo info = muster_default_pack_info();
                Check(muster_get_pack_info(Handle, &info));
                return info;
            }
        }

        public int FindArchetype(string name)
        {
            int archetype;
            fixed (byte* text = ToUtf8(name))
                Check(muster_find_archetype(Handle, text, &archetype));
            return archetype;
        }

        public int FindGate(string name)
        {
            int gate;
            fixed (byte* text = ToUtf8(name))
                Check(muster_find_gate(Handle, text, &gate));
            return gate;
        }

        public int FindVariable(string name)
        {
            int variable;
            fixed (byte* text = ToUtf8(name))
                Check(muster_find_variable(Handle, text, &variable));
            return variable;
        }

        public string GetArchetypeName(int archetype)
        {
            byte* name;
            Check(muster_get_archetype_name(Handle, archetype, &name));
            return FromUtf8(name);
        }

        public ArchetypeInfo GetArchetypeInfo(int archetype)
        {
            ArchetypeInfo info = muster_default_archetype_info();
            Check(muster_get_archetype_info(Handle, archetype, &info));
            return info;
        }

        /// <summary>0xRRGGBB, or null if the scenario gives none.</summary>
        public int? GetTeamColor(int team)
        {
            TeamStyle style = muster_default_team_style();
            Check(muster_get_team_style(Handle, team, &style));
            return style.Color >= 0 ? style.Color : (int?)null;
        }

        // Destroying twice is a harmless error, which is what Dispose needs.
        public void Dispose() => muster_destroy_pack(Handle);
    }
}
