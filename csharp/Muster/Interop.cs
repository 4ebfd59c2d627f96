using System;
using System.Text;

namespace Muster
{
    /// <summary>What a caller of <see cref="Native"/> needs: its errors as exceptions, its strings and its arrays.</summary>
    public static unsafe class Interop
    {
        // The runtime's own marshalling would use the system's code page on Windows.
        static readonly Encoding StrictUtf8 = new UTF8Encoding(false, throwOnInvalidBytes: true);

        /// <summary>Call it on the thread that got the result, since each thread has its own last error.</summary>
        public static void Check(Result result)
        {
            if (result != Result.Ok)
                throw new MusterException(result, FromUtf8(Native.muster_last_error()));
        }

        /// <summary>Like <see cref="Check"/>, but false for what was not found.</summary>
        public static bool Found(Result result)
        {
            if (result == Result.ErrorNotFound)
                return false;
            Check(result);
            return true;
        }

        /// <summary>Bytes that end in a zero, for <c>fixed</c> to pin. Null stays null.</summary>
        public static byte[] ToUtf8(string text)
        {
            if (text == null)
                return null;
            if (text.IndexOf('\0') >= 0)
                throw new ArgumentException("Muster's text cannot hold a null character.", nameof(text));
            return StrictUtf8.GetBytes(text + '\0');
        }

        public static string FromUtf8(byte* text)
        {
            if (text == null)
                return null;
            int length = 0;
            while (text[length] != 0)
                ++length;
            return Encoding.UTF8.GetString(text, length);
        }

        /// <summary>Copies one of the library's arrays, which its next call may free, and returns the count.</summary>
        public static int Copy<T>(void* items, UIntPtr count, ref T[] array) where T : struct
        {
            var source = new ReadOnlySpan<T>(items, checked((int)count.ToUInt64()));
            Reserve(ref array, source.Length);
            source.CopyTo(array);
            return source.Length;
        }

        /// <summary>Leaves room to spare, so that a growing crowd does not need a new array in every frame.</summary>
        internal static void Reserve<T>(ref T[] array, int count)
        {
            if (array == null || array.Length < count)
                array = new T[Math.Min(count * 3L / 2, int.MaxValue)];
        }

        internal static UIntPtr CountOf<T>(ReadOnlySpan<T> items) => (UIntPtr)items.Length;
    }
}
