using System;
using static Muster.Interop;
using static Muster.Native;

namespace Muster
{
    /// <summary>
    /// One run of a pack. It takes one call at a time, and a call that fails throws <see cref="MusterException"/>. Each
    /// method is the C function of much the same name, which <see cref="Native"/> documents. A method sets the size and the
    /// pointers of a definition itself, so <c>new BlastDef { ... }</c> is enough.
    /// </summary>
    public sealed unsafe partial class Simulation : IDisposable
    {
        readonly Callbacks callbacks;

        public Simulation(Pack pack, MathMode math = MathMode.OfPack) : this(pack, new SimDef { Math = math }) { }

        public Simulation(Pack pack, SimDef def, JobRunner jobs = null, IProfiler profiler = null)
            : this(def, jobs, profiler, (whole, sim) => muster_create_sim(pack.Handle, whole, sim)) { }

        /// <summary>Goes on from a state, with its math and seed.</summary>
        public Simulation(State state, SimDef def = default(SimDef), JobRunner jobs = null, IProfiler profiler = null)
            : this(def, jobs, profiler, (whole, sim) => muster_create_sim_from_state(state.Handle, whole, sim)) { }

        delegate Result Creator(SimDef* def, SimHandle* sim);

        Simulation(SimDef def, JobRunner jobs, IProfiler profiler, Creator create)
        {
            def.Size = (uint)sizeof(SimDef);
            callbacks = new Callbacks(jobs, profiler, ref def);
            try
            {
                SimHandle handle;
                Check(create(&def, &handle));
                Handle = handle;
            }
            catch
            {
                callbacks.Dispose();
                throw;
            }
        }

        /// <summary>For calls to <see cref="Native"/>.</summary>
        public SimHandle Handle { get; }

        public Status Status
        {
            get
            {
                Status status = muster_default_status();
                Check(muster_get_status(Handle, &status));
                return status;
            }
        }

        /// <summary>The hash that the editor shows for this tick.</summary>
        public ulong Hash
        {
            get
            {
                ulong hash;
                Check(muster_get_hash(Handle, &hash));
                return hash;
            }
        }

        /// <summary>Takes the queued commands and computes one tick. Then it throws what a callback has thrown, if one has.</summary>
        public void Step()
        {
            Check(muster_step(Handle));
            callbacks.RethrowFailure();
        }

        /// <summary>A third of <see cref="Step"/>, for a game that spreads a tick over frames.</summary>
        public void StepSubtick()
        {
            Check(muster_step_subtick(Handle));
            callbacks.RethrowFailure();
        }

        /// <summary>A copy in memory, without the queued commands.</summary>
        public State Save()
        {
            StateHandle state;
            Check(muster_save_state(Handle, &state));
            return new State(state);
        }

        public void Restore(State state) => Check(muster_restore_state(Handle, state.Handle));

        /// <summary>There is no finalizer, since destroying may wait for the disk. A second call does nothing.</summary>
        public void Dispose()
        {
            Result result = muster_destroy_sim(Handle);
            if (result == Result.ErrorHandle)
                return;
            // In the middle of another call it is refused, and the callbacks are still needed.
            Check(result);
            callbacks.Dispose();
        }
    }
}
