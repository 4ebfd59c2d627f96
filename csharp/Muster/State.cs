using System;
using System.Runtime.InteropServices;
using static Muster.Interop;
using static Muster.Native;

namespace Muster
{
    /// <summary>A run as it stood between two ticks, for a rollback or a saved game.</summary>
    public sealed unsafe class State : IDisposable
    {
        internal State(StateHandle handle) { Handle = handle; }

        /// <summary>Loads a save of that pack. The bytes need not be trusted.</summary>
        public State(Pack pack, ReadOnlySpan<byte> bytes)
        {
            StateHandle handle;
            fixed (byte* first = &MemoryMarshal.GetReference(bytes))
                Check(muster_state_from_bytes(pack.Handle, first, CountOf(bytes), &handle));
            Handle = handle;
        }

        /// <summary>For calls to <see cref="Native"/>.</summary>
        public StateHandle Handle { get; }

        /// <summary>A save that any machine can load. It may run on another thread while the simulation steps.</summary>
        public byte[] ToBytes(SaveContent content = SaveContent.StateOnly)
        {
            void* bytes;
            UIntPtr size;
            Check(muster_state_to_bytes(Handle, content, &bytes, &size));
            return new ReadOnlySpan<byte>(bytes, checked((int)size.ToUInt64())).ToArray();
        }

        public void Dispose() => muster_destroy_state(Handle);
    }
}
