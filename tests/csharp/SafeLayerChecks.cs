// The safe layer, on yard.json: agent 0 stands at (0, 0), agent 1 of team 1 at (3, 7), and a wall with a shut gate runs
// along x = 20.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Threading;
using Muster;
using static Checks;

sealed class SafeLayerChecks : IDisposable
{
    const int Soldier = 0, Wall = 1, Archer = 2;
    static readonly uint[] First = { 0 };

    readonly Pack pack;
    readonly Simulation sim;

    SafeLayerChecks(byte[] bytes)
    {
        pack = new Pack(bytes);
        sim = new Simulation(pack);
    }

    static int Main(string[] arguments) => RunAll(() => new SafeLayerChecks(File.ReadAllBytes(arguments[0])));

    void IDisposable.Dispose()
    {
        sim.Dispose();
        pack.Dispose();
    }

    public void NamesAreUtf8()
    {
        Equal(pack.FindArchetype("兵 soldier"), Soldier);
        Equal(pack.GetArchetypeName(Soldier), "兵 soldier");
        Equal(pack.FindGate("porte é"), 0);
        Verify(Throws<MusterException>(() => pack.FindArchetype("龍")).Message.Contains("no archetype \"龍\""));
        Throws<ArgumentException>(() => pack.FindArchetype("wall\0s"));
        Throws<ArgumentException>(() => pack.FindArchetype("\ud800"));
    }

    public void APackDescribesItself()
    {
        Equal(pack.Info.MaxX, 80.0);
        Equal(pack.GetArchetypeInfo(Wall).SizeY, 6.0);
        Equal(pack.GetTeamColor(1), 0x102030);
        Equal(pack.GetTeamColor(0), null);
    }

    public void FailuresAreExceptions()
    {
        Equal(ResultOf(() => new Pack(new byte[] { 1, 2, 3 })), Result.ErrorData);
        Equal(ResultOf(() => new State(pack, new byte[] { 1, 2, 3 })), Result.ErrorData);
        Equal(ResultOf(() => pack.FindArchetype(null)), Result.ErrorArgument);
        Equal(ResultOf(() => sim.Move(0, new Vec3(double.NaN, 0))), Result.ErrorArgument);
        Equal(ResultOf(() => sim.Move(99, new Vec3(0, 0))), Result.ErrorNotFound);
        Equal(ResultOf(() => new Simulation(pack, new SimDef { Threads = -1 }, work => work())), Result.ErrorArgument);
    }

    public void ADisposedHandleIsAnErrorAndNoCrash()
    {
        State state = sim.Save();
        state.Dispose();
        state.Dispose();
        Equal(ResultOf(() => sim.Restore(state)), Result.ErrorHandle);
        pack.Dispose();
        Equal(ResultOf(() => new Simulation(pack)), Result.ErrorHandle);
        sim.Step();
        sim.Dispose();
        Equal(ResultOf(sim.Step), Result.ErrorHandle);
    }

    public void AgentsSpawnAndGo()
    {
        uint recruit = sim.Spawn(new AgentDef { Archetype = Soldier, Team = 3, Position = new Vec3(-9, 4), Tag = 5 }, "new");
        Verify(!sim.TryGetAgent(recruit, out _));
        sim.GiveOrder(new OrderDef { Goal = new Vec3(-9, 8) }, squad: "new");
        Step(sim, 90);
        Equal(Agent(Constants.Tagged(5)).Team, 3);
        Near(Agent(recruit).Position.Y, 8, 0.5);
        sim.Despawn(recruit);
        sim.Step();
        Verify(!sim.TryGetAgent(recruit, out _));
    }

    public void AnOrderFollowsItsWaypoints()
    {
        sim.GiveOrder(new OrderDef { Goal = new Vec3(0, -8) }, squad: "garde é", via: new[] { new Vec3(-15, 0) });
        Step(sim, 90);
        Verify(Agent(0).Position.X < -5);
    }

    public void EffectsChangeHitPoints()
    {
        AgentDetails[] details = null;
        TaggedEvent[] events = null;
        sim.Damage(First, 30, instigator: 1);
        sim.Step();
        int count = sim.ReadEvents(ref events);
        Equal(events.Take(count).Single(item => item.Event.Kind == EventKind.Hit).Event.Other, 1u);
        sim.Heal(First, 5);
        sim.Stun(First, 2);
        sim.SetOffBlast(new BlastDef { Position = new Vec3(3, 7), Radius = 1, Damage = 40 });
        sim.Step();
        Equal(sim.ReadDetails(ref details), 2);
        Equal(details[0].HitPoints, 75.0);
        Equal(details[1].HitPoints, 60.0);
        Verify(details[0].Stunned && !details[1].Stunned);
    }

    public void FieldsAndModifiersChangeSpeed()
    {
        sim.SetField(Soldier, 0, "move.speed", 2);
        sim.Modify(First, new ModifierDef { Seconds = 9, SpeedBonus = 1 });
        sim.Move(0, new Vec3(-35, 0));
        Step(sim, 60);
        Equal(sim.GetField(Soldier, 0, "move.speed"), 2.0);
        Equal(sim.GetField(Soldier, 1, "move.speed"), 3.0);
        Near(Agent(0).Velocity.X, -4, 0.05);
    }

    public void VariablesAreKept()
    {
        double[] values = null;
        int gold = pack.FindVariable("gold");
        sim.SetVariable(gold, 1, 42);
        sim.Step();
        Equal(sim.GetVariable(gold, 1), 42.0);
        Equal(sim.ReadVariable(gold, ref values), 2);
        Equal(values[0], 600.0);
    }

    public void AStanceHoldsFire()
    {
        Projectile[] projectiles = null;
        uint[] archer = { sim.Spawn(Archer, 0, new Vec3(3, -8)) };
        Func<int, bool> shoots = tick => { sim.Step(); return sim.ReadProjectiles(ref projectiles) > 0; };
        sim.SetStance(archer, Stance.HoldFire);
        Verify(!Enumerable.Range(0, 90).Any(shoots));
        sim.SetStance(archer, Stance.Aggressive);
        Verify(Enumerable.Range(0, 90).Any(shoots));
        Equal(projectiles[0].Archetype, Archer);
    }

    public void QueriesFindAgentsAndGround()
    {
        uint[] found = null;
        Equal(sim.QueryCylinder(new Vec3(3, 4, 0), 2.5, 1, ref found), 1);
        Equal(found[0], 1u);
        Equal(sim.QueryBox(new Vec3(-9, -9, 0), new Vec3(-8, -8, 1), ref found), 0);
        Hit hit = sim.CastRay(new Vec3(-5, 0, 1), new Vec3(30, 0, 1));
        Equal(hit.Kind, HitKind.Agent);
        Near(hit.Position.X, -0.4, 0.01);
        Equal(sim.CastRay(new Vec3(-5, 0, 1), new Vec3(30, 0, 1), HitKind.Map | HitKind.Gate).Kind, HitKind.Gate);
        Verify(sim.TryGetGroundHeight(new Vec3(1, 1, 9), out double height) && height == 0);
        Verify(!sim.TryGetGroundHeight(new Vec3(500, 1, 9), out height));
    }

    public void GatesAndWallsChangeRoutes()
    {
        GateInfo[] gates = null;
        Vec3[] points = null;
        var route = new RouteDef { Archetype = Soldier, From = new Vec3(10, 0), To = new Vec3(30, 0) };
        var site = new Site { Archetype = Wall, Position = new Vec3(19.5, 0) };
        Verify(!sim.CanReach(route));
        sim.SetGate(0, true);
        sim.Step();
        Verify(sim.ReadGates(ref gates) == 1 && gates[0].Open && sim.CanReach(route));
        int count = sim.FindPath(route, ref points, out RoutePath path);
        Near(path.Length, 20, 0.1);
        Near(points[count - 1].X, 30, 0.1);
        Verify(sim.CheckSite(site).Kind == FitKind.Ok && sim.WouldCutOff(new[] { site }, route));
        uint wall = sim.Build(site);
        sim.Step();
        Equal(sim.CheckSite(site), new Fit { Kind = FitKind.Structure, Id = wall });
        Verify(!sim.CanReach(route));
    }

    public void PointsConvertAsTheLibraryConvertsTransforms()
    {
        AgentTransform[] exact = null;
        EngineTransform[] drawn = null;
        sim.ReadTransforms(1, ref exact);
        Near(exact[1].Yaw, 90);
        Near(exact[1].RotationZ, Math.Sqrt(0.5));
        foreach (Axes axes in Enum.GetValues(typeof(Axes)))
        {
            Equal(sim.ReadTransforms(1, axes, ref drawn, origin: new Vec3(1, 0, -5)), 2);
            Equal(drawn[1].Agent, 1u);
            Equal(axes.FromMuster(new Vec3(2, 7, 5)), new Vec3(drawn[1].X, drawn[1].Y, drawn[1].Z));
            Equal(axes.ToMuster(drawn[1].X, drawn[1].Y, drawn[1].Z), new Vec3(2, 7, 5));
        }
    }

    public void AnEmptyRunReadsAsNothing()
    {
        EngineTransform[] drawn = null;
        AgentInfo[] agents = null;
        sim.Despawn(0);
        sim.Despawn(1);
        sim.Step();
        Equal(sim.ReadTransforms(1, Axes.Godot, ref drawn) + sim.ReadAgents(ref agents), 0);
    }

    public void AFrameMakesNoGarbage()
    {
        AgentTransform[] transforms = null;
        EngineTransform[] drawn = null;
        AgentInfo[] agents = null;
        AgentDetails[] details = null;
        TaggedEvent[] events = null;
        TeamInfo[] teams = null;
        RenderLod[] lods = null;
        uint[] selected = null;
        byte[] turn = null;
        sim.SpawnWave(0);
        sim.Step();
        Equal(GarbageOf(() =>
        {
            int count = sim.QueryBox(new Vec3(-30, -9, 0), new Vec3(9, 9, 1), ref selected);
            sim.GiveOrder(new OrderDef { Goal = new Vec3(-9, 0) }, selected.AsSpan(0, count));
            int size = sim.TakeCommands(ref turn);
            sim.AddCommands(turn.AsSpan(0, size));
            sim.Step();
            sim.ReadEvents(ref events);
            sim.ReadTransforms(0.5, ref transforms);
            sim.ReadTransforms(0.5, Axes.Unity, ref drawn);
            sim.ReadAgents(ref agents);
            sim.ReadDetails(ref details);
            sim.ReadTeams(ref teams);
            sim.ReadRenderLods(new CameraDef { Position = new Vec3(0, 0, 9) }, ref lods);
            sim.TryGetAgent(99999, out _);
        }), 0L);
        Equal(teams[2].Alive, 1100u);
        Equal(lods[1101].Agent, agents[1101].Agent);
        // The count does notice garbage.
        Verify(GarbageOf(() => { agents = null; sim.ReadAgents(ref agents); }) > 20 * 1100 * Marshal.SizeOf<AgentInfo>());
    }

    public void PeersInLockstepAgree()
    {
        byte[] turn = null;
        using (var host = new Simulation(pack, MathMode.Fixed))
        using (var guest = new Simulation(pack, MathMode.Fixed))
        {
            guest.AddCommands(new byte[0]);
            host.Move(0, new Vec3(-9, 0));
            int size = host.TakeCommands(ref turn);
            foreach (Simulation peer in new[] { host, guest })
            {
                peer.AddCommands(turn.AsSpan(0, size));
                Step(peer, 30);
            }
            Equal(guest.Hash, host.Hash);
            Verify(guest.TryGetAgent(0, out AgentInfo moved) && moved.Position.X < -1);
        }
    }

    public void ARollbackAndSubticksGiveTheSameRun()
    {
        sim.Move(0, new Vec3(-9, 0));
        sim.Step();
        using (State state = sim.Save())
        {
            Step(sim, 5);
            ulong hash = sim.Hash;
            sim.Restore(state);
            Equal(sim.Status.Tick, 1);
            for (int subtick = 0; subtick < 15; ++subtick)
                sim.StepSubtick();
            Equal(sim.Hash, hash);
            using (var held = new Pack(state.ToBytes(SaveContent.WithPack)))
                Equal(held.Info.ArchetypeCount, 3);
        }
    }

    // The test that runs this program opens both files.
    public void ARunIsRecorded()
    {
        sim.StartRecording("bataille é 戦.rec");
        sim.KeepRecent(10);
        sim.Move(0, new Vec3(-9, 0));
        sim.AddNote("retreat");
        Equal(ResultOf(() => sim.AddNote(new string('é', 33))), Result.ErrorArgument);
        Step(sim, 12);
        sim.WriteRecent("recent.rec");
        sim.FinishWritingRecent();
        sim.FinishRecording();
        Equal(ResultOf(() => sim.StartRecording("no such folder/game.rec")), Result.ErrorFile);
    }

    public void ItListensForTheEditor()
    {
        Equal(ResultOf(() => sim.Listen("short")), Result.ErrorArgument);
        int port = sim.Listen("a long token", allowControl: true, address: "127.0.0.1");
        using (var editor = new TcpClient())
            editor.Connect(IPAddress.Loopback, port);
        Verify(!sim.PollEditor());
        using (var other = new Simulation(pack))
        {
            Equal(ResultOf(() => other.Listen("a long token", port)), Result.ErrorNetwork);
            sim.StopListening();
            Equal(other.Listen("a long token", port), port);
        }
    }

    public void AnyJobRunnerGivesTheSameRun()
    {
        JobRunner[] runners =
        {
            work => { ThreadPool.QueueUserWorkItem(_ => work()); ThreadPool.QueueUserWorkItem(_ => work()); },
            work => { work(); work(); },
            work => { }
        };
        ulong expected = HashOfACrowd(sim);
        foreach (JobRunner runner in runners)
        {
            int loops = 0;
            using (var lent = new Simulation(pack, new SimDef(), work => { ++loops; runner(work); }))
                Equal(HashOfACrowd(lent), expected);
            Verify(loops > 0);
        }
    }

    public void CallbacksOutliveACollectionAndMakeNoGarbage()
    {
        var profiler = new Profiler();
        using (var profiled = new Simulation(pack, new SimDef(), work => work(), profiler))
        {
            profiled.SpawnWave(0);
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Equal(GarbageOf(profiled.Step), 0L);
            Verify(profiler.Names.Contains("snapshot") && profiler.Depth == 0, string.Join(", ", profiler.Names));
        }
    }

    public void ACallbacksExceptionComesAfterAWholeTick()
    {
        var profiler = new Profiler();
        bool jobsFail = false;
        using (var failing = new Simulation(pack, new SimDef(), work => Verify(!jobsFail, "jobs"), profiler))
        {
            HashOfACrowd(sim);
            HashOfACrowd(failing);
            jobsFail = true;
            Equal(Throws<Exception>(failing.Step).Message, "jobs");
            jobsFail = false;
            profiler.OnZone = failing.Dispose;
            Equal(ResultOf(failing.Step), Result.ErrorState);
            Step(sim, 2);
            Equal(failing.Hash, sim.Hash);
        }
    }

    public void CallbacksSuitIl2Cpp()
    {
        const BindingFlags hidden = BindingFlags.Static | BindingFlags.NonPublic;
        Delegate[] entries = typeof(Simulation).Assembly.GetType("Muster.Callbacks").GetFields(hidden)
            .Where(field => field.IsInitOnly).Select(field => field.GetValue(null)).OfType<Delegate>().ToArray();
        Equal(entries.Length, 3);
        foreach (Delegate entry in entries)
        {
            CustomAttributeData mark = entry.Method.CustomAttributes.Single();
            Verify(entry.Method.IsStatic && mark.AttributeType.Name == "MonoPInvokeCallbackAttribute");
            Equal(mark.ConstructorArguments[0].Value, entry.GetType());
        }
    }

    public void TheClockKeepsTheRemainderAndDropsALongFrame()
    {
        var clock = new TickClock(30);
        Equal(Enumerable.Range(0, 128).Sum(frame => clock.Advance(1.0 / 128)), 30);
        Equal(clock.Advance(0.075), 2);
        Near(clock.Alpha, 0.25);
        Equal(clock.Advance(1e12), 4);
        Equal(clock.Advance(0), 0);
        foreach (double seconds in new[] { -1, double.NaN, double.PositiveInfinity })
            Throws<ArgumentOutOfRangeException>(() => clock.Advance(seconds));
        Throws<ArgumentOutOfRangeException>(() => new TickClock(0));
    }

    sealed class Profiler : IProfiler
    {
        public readonly HashSet<string> Names = new HashSet<string>();
        public Action OnZone;
        public int Depth;

        public void BeginZone(string name)
        {
            Names.Add(name);
            ++Depth;
            OnZone?.Invoke();
        }

        public void EndZone() => --Depth;
    }

    static Result ResultOf(Action call) => Throws<MusterException>(call).Result;

    static void Step(Simulation run, int ticks)
    {
        for (int tick = 0; tick < ticks; ++tick)
            run.Step();
    }

    static ulong HashOfACrowd(Simulation run)
    {
        run.SpawnWave(0);
        run.GiveOrder(new OrderDef { HasTeam = true, Team = 2, Goal = new Vec3(70, 0) });
        Step(run, 10);
        return run.Hash;
    }

    AgentInfo Agent(uint agent)
    {
        Verify(sim.TryGetAgent(agent, out AgentInfo info));
        return info;
    }
}
