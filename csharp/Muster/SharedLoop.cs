using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Muster
{
    /// <summary>
    /// Lends Muster a game's threads: it has each of them call <paramref name="work"/>. It need not wait for them, since the
    /// thread that steps then does whatever is left.
    /// </summary>
    public delegate void JobRunner(Action work);

    /// <summary>
    /// One of a tick's parallel loops, whose ranges go to whichever threads ask. So no game's job system can run a range twice
    /// or leave one out, which the library could not survive.
    /// </summary>
    sealed unsafe class SharedLoop
    {
        readonly object gate = new object();
        IntPtr taskAddress;
        RangeTask task;
        void* context;
        ulong next, count, grain;
        int rangesRunning;

        public SharedLoop() { Work = RunRanges; }

        /// <summary>A call that comes late helps with a later loop, or finds nothing to do.</summary>
        public Action Work { get; }

        public void Begin(ulong count, ulong grain, IntPtr taskAddress, void* context)
        {
            lock (gate)
            {
                // A delegate for each loop would be garbage.
                if (taskAddress != this.taskAddress)
                    task = Marshal.GetDelegateForFunctionPointer<RangeTask>(taskAddress);
                this.taskAddress = taskAddress;
                this.context = context;
                this.count = count;
                this.grain = Math.Max(grain, 1);
                next = 0;
            }
        }

        public void Finish()
        {
            RunRanges();
            lock (gate)
            {
                while (rangesRunning > 0)
                    Monitor.Wait(gate);
            }
        }

        void RunRanges()
        {
            while (TakeRange(out ulong begin, out ulong end))
            {
                task((UIntPtr)begin, (UIntPtr)end, context);
                lock (gate)
                {
                    if (--rangesRunning == 0)
                        Monitor.Pulse(gate);
                }
            }
        }

        bool TakeRange(out ulong begin, out ulong end)
        {
            lock (gate)
            {
                begin = next;
                end = next = Math.Min(next + grain, count);
                rangesRunning += begin < end ? 1 : 0;
                return begin < end;
            }
        }
    }
}
