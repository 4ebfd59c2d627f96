using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Muster
{
    /// <summary>It is called round each stage of a tick, on the thread that steps.</summary>
    public interface IProfiler
    {
        void BeginZone(string name);
        void EndZone();
    }

    /// <summary>IL2CPP knows this attribute by its name alone, so it needs no reference to Unity.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type signature) { }
    }

    /// <summary>
    /// Leads the library's callbacks to one simulation's objects. IL2CPP can give C only a static method, so each finds its
    /// objects through the user pointer. An exception must not unwind through C, so it is kept until the step has ended.
    /// </summary>
    sealed unsafe class Callbacks : IDisposable
    {
        // The collector does not know that C holds their addresses.
        static readonly ParallelFor ParallelForEntry = OnParallelFor;
        static readonly BeginZone BeginZoneEntry = OnBeginZone;
        static readonly EndZone EndZoneEntry = OnEndZone;

        readonly JobRunner jobs;
        readonly IProfiler profiler;
        readonly SharedLoop loop = new SharedLoop();
        // By address, since a name lasts for ever.
        readonly Dictionary<long, string> zoneNames = new Dictionary<long, string>();
        GCHandle self;
        Exception failure;

        /// <summary>With neither object, it leaves <paramref name="def"/> as it is.</summary>
        public Callbacks(JobRunner jobs, IProfiler profiler, ref SimDef def)
        {
            if (jobs == null && profiler == null)
                return;
            this.jobs = jobs;
            this.profiler = profiler;
            self = GCHandle.Alloc(this);
            def.User = (void*)GCHandle.ToIntPtr(self);
            def.ParallelFor = jobs != null ? Marshal.GetFunctionPointerForDelegate(ParallelForEntry) : IntPtr.Zero;
            def.BeginZone = profiler != null ? Marshal.GetFunctionPointerForDelegate(BeginZoneEntry) : IntPtr.Zero;
            def.EndZone = profiler != null ? Marshal.GetFunctionPointerForDelegate(EndZoneEntry) : IntPtr.Zero;
        }

        public void RethrowFailure()
        {
            Exception thrown = Interlocked.Exchange(ref failure, null);
            if (thrown != null)
                ExceptionDispatchInfo.Capture(thrown).Throw();
        }

        public void Dispose()
        {
            if (self.IsAllocated)
                self.Free();
        }

        static Callbacks Of(void* user) => (Callbacks)GCHandle.FromIntPtr((IntPtr)user).Target;

        void Keep(Exception thrown) => Interlocked.CompareExchange(ref failure, thrown, null);

        [MonoPInvokeCallback(typeof(ParallelFor))]
        static void OnParallelFor(UIntPtr count, UIntPtr grain, IntPtr task, void* context, void* user)
        {
            Callbacks owner = Of(user);
            owner.loop.Begin((ulong)count, (ulong)grain, task, context);
            try
            {
                owner.jobs(owner.loop.Work);
            }
            catch (Exception thrown)
            {
                owner.Keep(thrown);
            }
            owner.loop.Finish();
        }

        [MonoPInvokeCallback(typeof(BeginZone))]
        static void OnBeginZone(byte* name, void* user)
        {
            Callbacks owner = Of(user);
            try
            {
                if (!owner.zoneNames.TryGetValue((long)name, out string text))
                    owner.zoneNames.Add((long)name, text = Interop.FromUtf8(name));
                owner.profiler.BeginZone(text);
            }
            catch (Exception thrown)
            {
                owner.Keep(thrown);
            }
        }

        [MonoPInvokeCallback(typeof(EndZone))]
        static void OnEndZone(void* user)
        {
            Callbacks owner = Of(user);
            try
            {
                owner.profiler.EndZone();
            }
            catch (Exception thrown)
            {
                owner.Keep(thrown);
            }
        }
    }
}
