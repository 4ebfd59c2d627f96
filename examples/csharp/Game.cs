// Plays base_defence's pack: builds a wall, sends the soldiers out, counts what happens, and saves and reloads half way.
// In an unpacked SDK:
//
//     muster export share/doc/muster/examples/base_defence/base_defence.json --target pack --out base_defence.pack
//     mcs -unsafe -out:game.exe share/muster/csharp/Muster/*.cs share/doc/muster/examples/csharp/Game.cs
//     LD_LIBRARY_PATH=lib mono game.exe base_defence.pack game.save
using System;
using System.IO;
using Muster;

static class Game
{
    const int Defenders = 0;
    const int TicksPerHalf = 450;

    // It is kept from tick to tick, so reading makes no garbage.
    static TaggedEvent[] events;

    static void BuildWall(Simulation sim, int wall)
    {
        int built = 0;
        for (int y = -8; y <= 8; y += 2)
        {
            var site = new Site { Archetype = wall, Team = Defenders, Position = new Vec3(-24, y) };
            if (sim.CheckSite(site).Kind == FitKind.Ok)
            {
                sim.Build(site);
                ++built;
            }
        }
        Console.WriteLine($"built {built} walls");
    }

    static void SendSoldiers(Simulation sim)
    {
        uint[] selected = null;
        int count = sim.QueryBox(new Vec3(-10, -10, 0), new Vec3(10, -5, 2), ref selected);
        var order = new OrderDef { Kind = OrderKind.AttackMove, Formation = Formation.Line, Goal = new Vec3(-30, 0) };
        sim.GiveOrder(order, selected.AsSpan(0, count));
        Console.WriteLine($"sent {count} soldiers");
    }

    static void PlayHalf(Simulation sim)
    {
        int hits = 0, deaths = 0;
        for (int tick = 0; tick < TicksPerHalf; ++tick)
        {
            sim.Step();
            int count = sim.ReadEvents(ref events);
            for (int i = 0; i < count; ++i)
            {
                hits += events[i].Event.Kind == EventKind.Hit ? 1 : 0;
                deaths += events[i].Event.Kind == EventKind.Died ? 1 : 0;
            }
        }
        Console.WriteLine($"tick {sim.Status.Tick}: {hits} hits, {deaths} deaths, hash {sim.Hash:x16}");
    }

    static void Play(Pack pack, string savePath)
    {
        using (var sim = new Simulation(pack))
        {
            BuildWall(sim, pack.FindArchetype("wall"));
            SendSoldiers(sim);
            sim.SpawnWave(0);
            PlayHalf(sim);
            using (State state = sim.Save())
                File.WriteAllBytes(savePath, state.ToBytes());
        }
        using (var state = new State(pack, File.ReadAllBytes(savePath)))
        using (var sim = new Simulation(state))
            PlayHalf(sim);
    }

    static int Main(string[] arguments)
    {
        if (arguments.Length != 2)
        {
            Console.Error.WriteLine("usage: game.exe PACK SAVE");
            return 2;
        }
        try
        {
            using (var pack = new Pack(File.ReadAllBytes(arguments[0])))
                Play(pack, arguments[1]);
            return 0;
        }
        catch (Exception error) when (error is MusterException || error is IOException || error is UnauthorizedAccessException)
        {
            Console.Error.WriteLine(error.Message);
            return 2;
        }
    }
}
