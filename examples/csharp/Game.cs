// Runs a pack from C#, tries a move, and rolls it back.
//
//     mcs -unsafe -out:game.exe Muster.cs Game.cs && mono game.exe PACK TICKS ARCHETYPE
using System;
using System.IO;
using Muster;

static class Game
{
    static void TryARecruit(Simulation sim, int archetype)
    {
        Transform[] transforms = null;
        sim.ReadTransforms(1, ref transforms);
        Vec3 start = transforms[0].Position;
        uint recruit = sim.Spawn(archetype, 0, start);
        sim.Step();
        sim.Move(recruit, new Vec3 { X = start.X + 10, Y = start.Y, Z = start.Z });
        for (int tick = 0; tick < 30; ++tick)
            sim.Step();
        int count = sim.ReadTransforms(1, ref transforms);
        int index = Array.FindIndex(transforms, 0, count, transform => transform.Agent == recruit);
        Console.WriteLine($"recruit {recruit} went {transforms[index].Position.X - start.X:F1} m east");
    }

    static int Main(string[] arguments)
    {
        if (arguments.Length < 3)
        {
            Console.Error.WriteLine("usage: game.exe PACK TICKS ARCHETYPE");
            return 2;
        }
        try
        {
            using (var pack = new Pack(File.ReadAllBytes(arguments[0])))
            using (var sim = new Simulation(pack))
            using (State start = sim.Save())
            {
                TryARecruit(sim, pack.FindArchetype(arguments[2]));
                sim.Restore(start);
                int ticks = int.Parse(arguments[1]);
                for (int tick = 0; tick < ticks; ++tick)
                    sim.Step();
                Console.WriteLine($"tick {ticks} hash {sim.Hash:x16}");
                return 0;
            }
        }
        catch (MusterException error)
        {
            Console.Error.WriteLine(error.Message);
            return 2;
        }
    }
}
