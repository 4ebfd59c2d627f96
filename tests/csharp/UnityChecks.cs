// The Unity package on yard.json, against the stand-ins of tests/studio/unity.
using System;
using System.Linq;
using System.Net.Sockets;
using System.Text;
using System.Threading;
using Muster;
using UnityEditor.AssetImporters;
using UnityEngine;
using static Checks;

sealed class UnityChecks : IDisposable
{
    readonly MusterRunner runner = new MusterRunner { name = "Battle", material = new Material { enableInstancing = true } };
    readonly Action update, lateUpdate;

    UnityChecks(string path)
    {
        var context = new AssetImportContext { assetPath = path };
        new MusterPackImporter().OnImportAsset(context);
        runner.pack = (MusterPack)context.mainObject;
        update = runner.Message("Update");
        lateUpdate = runner.Message("LateUpdate");
        Debug.Errors.Clear();
    }

    static int Main(string[] arguments) => RunAll(() => new UnityChecks(arguments[0]));

    void IDisposable.Dispose() => runner.enabled = false;

    public void ItStepsAtThePacksRateAndDrawsBetweenTicks()
    {
        int ticks = 0;
        AgentTransform[] before = null, after = null;
        runner.Ticked += sim => Equal(sim.Status.Tick, ++ticks);
        runner.enabled = true;
        runner.Simulation.Move(0, new Vector3(0, 0, -15).ToMuster());
        for (int frame = 0; frame < 65; ++frame)
            Frame(1f / 64);
        Equal(ticks, 30);
        runner.Simulation.ReadTransforms(0, ref before);
        runner.Simulation.ReadTransforms(1, ref after);
        float from = before[0].Position.ToUnity().z, to = after[0].Position.ToUnity().z;
        Near(to - from, -0.1, 0.01);
        Near(Graphics.Calls[0].Matrices[0].m23, from + (to - from) * 30 / 64);
    }

    public void AnAgentIsABoxOfItsOwnSizeAndTeam()
    {
        runner.enabled = true;
        Frame(0);
        Equal(Graphics.Calls.Count, 2);
        Equal(Graphics.Calls[1].Mesh.name, "Cube.fbx");
        Equal(Graphics.Calls[1].Properties.Colors["_BaseColor"], (Color)new Color32(0x10, 0x20, 0x30, 255));
        // Agent 1 has twice the size and faces north, which is +Z. This is the top of its front, on its right.
        Equal(Graphics.Calls[1].Matrices[0].MultiplyPoint(new Vector3(0.5f, 0.5f, 0.5f)).ToString(), "3.80 3.60 7.80");
    }

    public void AStructureCoversItsFootprint()
    {
        runner.enabled = true;
        runner.Simulation.Build(new Site { Archetype = runner.LoadedPack.FindArchetype("wall"), Position = new Vec3(-9, 4), Yaw = 30 });
        runner.Simulation.Step();
        Frame(0);
        // 0.5 m along (cos 30, sin 30), and 3 m along (sin 30, -cos 30).
        Equal(Graphics.Calls[2].Matrices[0].MultiplyPoint(new Vector3(0.5f, -0.5f, 0.5f)).ToString(), "-7.07 0.00 1.65");
    }

    public void ALookGivesAModel()
    {
        var look = new MusterRunner.Look
        {
            archetype = "兵 soldier", mesh = new Mesh { subMeshCount = 2 }, material = new Material { enableInstancing = true }, untinted = true
        };
        runner.looks = new[] { look };
        runner.enabled = true;
        Frame(0);
        Equal(string.Concat(Graphics.Calls.Select(call => call.Part)), "0101");
        Verify(Graphics.Calls.All(call => call.Mesh == look.mesh && call.Material == look.material && call.Properties == null));
        // Agent 0 faces east, so its right is south.
        Equal(Graphics.Calls[0].Matrices[0].MultiplyPoint(new Vector3(1, 2, 3)).ToString(), "3.00 2.00 -1.00");
    }

    public void ACrowdIsSplitIntoCallsAndMakesNoGarbage()
    {
        runner.enabled = true;
        runner.Simulation.SpawnWave(0);
        Equal(GarbageOf(() => Frame(0.04f)), 0L);
        Equal(string.Join(" ", Graphics.Calls.Select(call => call.Count)), "1 1 1023 77");
        Equal(Graphics.Calls.SelectMany(call => call.Matrices.Take(call.Count)).Select(at => $"{at.m03} {at.m23}").Distinct().Count(), 1102);
    }

    public void AnEditorCanHoldIt()
    {
        runner.enabled = true;
        int port = runner.Simulation.Listen("a long token", allowControl: true, address: "127.0.0.1");
        // The messages that say hello and ask to hold: a kind, a length and a payload.
        byte[] greeting = Encoding.ASCII.GetBytes("muster.live 1\na long token");
        byte[] messages = new byte[] { 1, (byte)greeting.Length, 0, 0, 0 }.Concat(greeting).Concat(new byte[] { 3, 0, 0, 0, 0 }).ToArray();
        using (var editor = new TcpClient("127.0.0.1", port))
        {
            editor.GetStream().Write(messages, 0, messages.Length);
            Func<bool> isHeld = () =>
            {
                int before = runner.Simulation.Status.Tick;
                Frame(0.04f);
                return runner.Simulation.Status.Tick == before;
            };
            Verify(SpinWait.SpinUntil(isHeld, TimeSpan.FromMinutes(1)));
        }
    }

    public void DisablingItEndsTheRun()
    {
        runner.enabled = true;
        Simulation first = runner.Simulation;
        runner.Ticked += sim => runner.enabled = false;
        Frame(0.1f);
        Equal(Throws<MusterException>(first.Step).Result, Result.ErrorHandle);
        runner.enabled = true;
        Equal(runner.Simulation.Status.Tick, 0);
    }

    public void AMistakeIsReportedAndDisablesIt()
    {
        runner.material.enableInstancing = false;
        Refused("\"兵 soldier\" needs a material with GPU instancing enabled");
        runner.looks = new[] { new MusterRunner.Look { archetype = "dragon" } };
        Refused("no archetype \"dragon\"");
        runner.pack.bytes = new byte[] { 1, 2, 3 };
        Refused("muster_load_pack_from_memory");
        runner.pack = null;
        Refused("The Muster Runner of Battle cannot start: it has no pack");
    }

    void Refused(string cause)
    {
        runner.enabled = true;
        Verify(Debug.Errors.Last().Contains(cause), Debug.Errors.Last());
        Verify(!runner.enabled && runner.LoadedPack == null);
    }

    void Frame(float seconds)
    {
        Graphics.Calls.Clear();
        Time.deltaTime = seconds;
        update();
        if (runner.enabled)
            lateUpdate();
    }
}
