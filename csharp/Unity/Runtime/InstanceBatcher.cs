using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Muster
{
    /// <summary>How a mesh is fitted to an agent: it is scaled along its own axes, and then lifted.</summary>
    public struct MeshFit
    {
        public float Width, Height, Length, Lift;

        /// <summary>For a model of true size that stands on its origin and faces +Z.</summary>
        public static MeshFit Model => new MeshFit { Width = 1, Height = 1, Length = 1 };

        /// <summary>Stretches a unit cube about its origin over a collider or a footprint.</summary>
        public static MeshFit Cube(ArchetypeInfo info) => new MeshFit
        {
            Width = (float)(info.IsStructure ? info.SizeY : 2 * info.Radius),
            Length = (float)(info.IsStructure ? info.SizeX : 2 * info.Radius),
            Height = (float)info.Height,
            Lift = (float)info.Height / 2
        };
    }

    /// <summary>
    /// Sorts a simulation's agents into draw calls, each of one archetype and team. It uses nothing of Unity's.
    /// <typeparamref name="TMatrix"/> is 16 floats, column by column, as <c>Matrix4x4</c> is.
    /// </summary>
    public sealed class InstanceBatcher<TMatrix> where TMatrix : struct
    {
        /// <summary>The most that <c>Graphics.DrawMeshInstanced</c> takes.</summary>
        public const int BatchSize = 1023;

        const int TeamCount = 256;

        public sealed class Batch
        {
            public readonly TMatrix[] Matrices = new TMatrix[BatchSize];
            public int Archetype, Team, Count;
        }

        readonly MeshFit[] fits;
        // Those past the count are kept for later frames.
        readonly List<Batch> batches = new List<Batch>();
        // The batch that is being filled for each archetype and team.
        readonly Batch[] open;
        EngineTransform[] transforms;
        AgentInfo[] agents;
        AgentDetails[] details;

        /// <summary>It takes a fit for each archetype.</summary>
        public InstanceBatcher(MeshFit[] fits)
        {
            this.fits = fits;
            open = new Batch[fits.Length * TeamCount];
        }

        public int Count { get; private set; }

        public Batch this[int index] => batches[index];

        public void Fill(Simulation sim, double alpha)
        {
            int agentCount = sim.ReadTransforms(alpha, Axes.Unity, ref transforms);
            sim.ReadAgents(ref agents);
            sim.ReadDetails(ref details);
            Array.Clear(open, 0, open.Length);
            Count = 0;
            for (int i = 0; i < agentCount; ++i)
            {
                Batch batch = BatchWithRoom(agents[i].Archetype, agents[i].Team);
                Span<float> matrix = MemoryMarshal.Cast<TMatrix, float>(batch.Matrices.AsSpan(batch.Count++, 1));
                WriteMatrix(matrix, transforms[i], fits[batch.Archetype], details[i].Scale);
            }
        }

        Batch BatchWithRoom(int archetype, int team)
        {
            int slot = archetype * TeamCount + team;
            if (open[slot] != null && open[slot].Count < BatchSize)
                return open[slot];
            if (Count == batches.Count)
                batches.Add(new Batch());
            Batch batch = batches[Count++];
            batch.Archetype = archetype;
            batch.Team = team;
            batch.Count = 0;
            return open[slot] = batch;
        }

        static void WriteMatrix(Span<float> matrix, EngineTransform at, MeshFit fit, float scale)
        {
            float x = at.RotationX, y = at.RotationY, z = at.RotationZ, w = at.RotationW;
            float upX = 2 * (x * y - z * w), upY = 1 - 2 * (x * x + z * z), upZ = 2 * (y * z + x * w);
            float lift = fit.Lift * scale;
            WriteColumn(matrix, 0, 1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w), fit.Width * scale);
            WriteColumn(matrix, 1, upX, upY, upZ, fit.Height * scale);
            WriteColumn(matrix, 2, 2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y), fit.Length * scale);
            WriteColumn(matrix, 3, at.X + upX * lift, at.Y + upY * lift, at.Z + upZ * lift, 1);
        }

        static void WriteColumn(Span<float> matrix, int column, float x, float y, float z, float factor)
        {
            matrix[4 * column] = x * factor;
            matrix[4 * column + 1] = y * factor;
            matrix[4 * column + 2] = z * factor;
            matrix[4 * column + 3] = column == 3 ? 1 : 0;
        }
    }
}
