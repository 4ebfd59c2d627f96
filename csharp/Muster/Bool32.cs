using System.Runtime.InteropServices;

namespace Muster
{
    /// <summary>C's <c>muster_bool</c>, which is used as a <c>bool</c>. A struct with a real one could not be passed without marshalling.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Bool32
    {
        int value;

        public static implicit operator bool(Bool32 flag) => flag.value != 0;
        public static implicit operator Bool32(bool flag) => new Bool32 { value = flag ? 1 : 0 };

        public override string ToString() => (value != 0).ToString();
    }
}
