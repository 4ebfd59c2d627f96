using System;
using System.Collections.Generic;
using UnityEngine;

namespace Muster
{
    /// <summary>Steps a pack while it is enabled, and draws its agents instanced, at the scenario's own coordinates.</summary>
    [AddComponentMenu("Muster/Muster Runner")]
    public sealed class MusterRunner : MonoBehaviour
    {
        [Serializable]
        public struct Look
        {
            public string archetype;
            [Tooltip("Of true size, standing on its origin and facing +Z. With none, it is a box.")]
            public Mesh mesh;
            [Tooltip("With none, it is the runner's.")]
            public Material material;
            [Tooltip("Leaves out the team's colour.")]
            public bool untinted;
        }

        // As in the editor, for teams that the scenario gives no colour.
        static readonly int[] DefaultColors = { 0x56b4e9, 0xe69f00, 0x1fc79a, 0xe08cbc, 0xf0e442, 0xf06a2a, 0x4a6fe0, 0xdde1e8 };

        public MusterPack pack;
        [Tooltip("It must have GPU instancing enabled.")]
        public Material material;
        [Tooltip("An archetype that is not listed is a box of its own size.")]
        public Look[] looks = new Look[0];

        readonly Dictionary<int, MaterialPropertyBlock> tints = new Dictionary<int, MaterialPropertyBlock>();
        Look[] lookOfArchetype;
        InstanceBatcher<Matrix4x4> batcher;
        TickClock clock;
        bool isHeldByEditor;

        /// <summary>Null while it is disabled.</summary>
        public Pack LoadedPack { get; private set; }

        /// <summary>Null while it is disabled.</summary>
        public Simulation Simulation { get; private set; }

        /// <summary>After each tick, of which a frame may have none or several. Read events here.</summary>
        public event Action<Simulation> Ticked;

        void OnEnable()
        {
            try
            {
                if (pack == null)
                    throw new InvalidOperationException("it has no pack");
                LoadedPack = new Pack(pack.bytes);
                batcher = new InstanceBatcher<Matrix4x4>(ChooseLooks());
                clock = new TickClock(LoadedPack.Info.TickRate);
                Simulation = new Simulation(LoadedPack);
            }
            catch (Exception error)
            {
                Debug.LogError($"The Muster Runner of {name} cannot start: {error.Message}", this);
                enabled = false;
            }
        }

        // Unity also calls this before it reloads scripts, which would lose the handles.
        void OnDisable()
        {
            Simulation?.Dispose();
            LoadedPack?.Dispose();
            Simulation = null;
            LoadedPack = null;
            tints.Clear();
        }

        void Update()
        {
            // A listener may disable the runner.
            for (int due = clock.Advance(Time.deltaTime); due > 0 && Simulation != null; --due)
            {
                isHeldByEditor = Simulation.PollEditor();
                if (isHeldByEditor)
                    break;
                Simulation.Step();
                Ticked?.Invoke(Simulation);
            }
        }

        void LateUpdate()
        {
            batcher.Fill(Simulation, isHeldByEditor ? 1 : clock.Alpha);
            for (int i = 0; i < batcher.Count; ++i)
            {
                InstanceBatcher<Matrix4x4>.Batch batch = batcher[i];
                Look look = lookOfArchetype[batch.Archetype];
                MaterialPropertyBlock tint = look.untinted ? null : TintOf(batch.Team);
                for (int part = 0; part < look.mesh.subMeshCount; ++part)
                    Graphics.DrawMeshInstanced(look.mesh, part, look.material, batch.Matrices, batch.Count, tint);
            }
        }

        MeshFit[] ChooseLooks()
        {
            lookOfArchetype = new Look[LoadedPack.Info.ArchetypeCount];
            foreach (Look look in looks)
                lookOfArchetype[LoadedPack.FindArchetype(look.archetype)] = look;
            var fits = new MeshFit[lookOfArchetype.Length];
            for (int archetype = 0; archetype < fits.Length; ++archetype)
            {
                Look look = lookOfArchetype[archetype];
                fits[archetype] = look.mesh != null ? MeshFit.Model : MeshFit.Cube(LoadedPack.GetArchetypeInfo(archetype));
                if (look.mesh == null)
                    look.mesh = Resources.GetBuiltinResource<Mesh>("Cube.fbx");
                if (look.material == null)
                    look.material = material;
                if (look.material == null || !look.material.enableInstancing)
                    throw new InvalidOperationException(
                        $"\"{LoadedPack.GetArchetypeName(archetype)}\" needs a material with GPU instancing enabled");
                lookOfArchetype[archetype] = look;
            }
            return fits;
        }

        MaterialPropertyBlock TintOf(int team)
        {
            if (tints.TryGetValue(team, out MaterialPropertyBlock tint))
                return tint;
            int rgb = LoadedPack.GetTeamColor(team) ?? DefaultColors[team % DefaultColors.Length];
            Color color = new Color32((byte)(rgb >> 16), (byte)(rgb >> 8), (byte)rgb, byte.MaxValue);
            tint = new MaterialPropertyBlock();
            // The built-in pipeline reads the first, and the scriptable ones the second.
            tint.SetColor("_Color", color);
            tint.SetColor("_BaseColor", color);
            return tints[team] = tint;
        }
    }
}
