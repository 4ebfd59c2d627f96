// Commands are a run's only input. Each is checked at once, and queued for the next tick.
using System;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Muster.Interop;
using static Muster.Native;

namespace Muster
{
    public sealed unsafe partial class Simulation
    {
        /// <summary>Returns an id that commands can use at once. In lockstep, give it a tag instead.</summary>
        public uint Spawn(AgentDef def, string squad = null)
        {
            uint agent;
            fixed (byte* squadName = ToUtf8(squad))
            {
                def.Size = (uint)sizeof(AgentDef);
                def.Squad = squadName;
                Check(muster_spawn_agent(Handle, &def, &agent));
            }
            return agent;
        }

        public uint Spawn(int archetype, int team, Vec3 position) =>
            Spawn(new AgentDef { Archetype = archetype, Team = team, Position = position });

        /// <summary>It is built whether it fits or not, so ask <see cref="CheckSite"/> first.</summary>
        public uint Build(Site site) =>
            Spawn(new AgentDef { Archetype = site.Archetype, Team = site.Team, Position = site.Position, Yaw = site.Yaw });

        public void SpawnWave(int spawner) => Check(muster_spawn_wave(Handle, spawner));

        public void Despawn(uint agent) => Check(muster_despawn_agent(Handle, agent));

        public void Move(uint agent, Vec3 goal) => Check(muster_move_agent(Handle, agent, goal));

        /// <summary>It goes to <paramref name="agents"/>, and to all who match the squad and the definition's team.</summary>
        public void GiveOrder(OrderDef def, ReadOnlySpan<uint> agents = default(ReadOnlySpan<uint>), string squad = null,
                              ReadOnlySpan<Vec3> via = default(ReadOnlySpan<Vec3>))
        {
            fixed (uint* ids = &GetReference(agents))
            fixed (byte* squadName = ToUtf8(squad))
            fixed (Vec3* waypoints = &GetReference(via))
            {
                def.Size = (uint)sizeof(OrderDef);
                def.Agents = ids;
                def.AgentCount = CountOf(agents);
                def.Squad = squadName;
                def.Via = waypoints;
                def.ViaCount = CountOf(via);
                Check(muster_give_order(Handle, &def));
            }
        }

        public void SetStance(ReadOnlySpan<uint> agents, Stance stance)
        {
            fixed (uint* ids = &GetReference(agents))
                Check(muster_set_stance(Handle, ids, CountOf(agents), stance));
        }

        public void SetGate(int gate, bool open) => Check(muster_set_gate(Handle, gate, open));

        public void Damage(ReadOnlySpan<uint> agents, double amount, uint instigator = Constants.NoAgent)
        {
            fixed (uint* ids = &GetReference(agents))
                Check(muster_damage_agents(Handle, ids, CountOf(agents), amount, instigator));
        }

        public void Heal(ReadOnlySpan<uint> agents, double amount)
        {
            fixed (uint* ids = &GetReference(agents))
                Check(muster_heal_agents(Handle, ids, CountOf(agents), amount));
        }

        public void Stun(ReadOnlySpan<uint> agents, double seconds)
        {
            fixed (uint* ids = &GetReference(agents))
                Check(muster_stun_agents(Handle, ids, CountOf(agents), seconds));
        }

        public void Modify(ReadOnlySpan<uint> agents, ModifierDef def)
        {
            def.Size = (uint)sizeof(ModifierDef);
            fixed (uint* ids = &GetReference(agents))
                Check(muster_modify_agents(Handle, ids, CountOf(agents), &def));
        }

        public void SetOffBlast(BlastDef def)
        {
            def.Size = (uint)sizeof(BlastDef);
            Check(muster_set_off_blast(Handle, &def));
        }

        /// <summary>Changes a field such as "move.speed", for one team or for <see cref="Constants.AllTeams"/>.</summary>
        public void SetField(int archetype, int team, string path, double value)
        {
            fixed (byte* text = ToUtf8(path))
                Check(muster_set_number_field(Handle, archetype, team, text, value));
        }

        public void SetVariable(int variable, uint agent, double value) =>
            Check(muster_set_variable(Handle, variable, &agent, (UIntPtr)1, &value, (UIntPtr)1));

        /// <summary>A word on the latest command, which the editor shows.</summary>
        public void AddNote(string note)
        {
            fixed (byte* text = ToUtf8(note))
                Check(muster_add_note(Handle, text));
        }

        /// <summary>For lockstep. Empties the queue into the compact form for the network, and returns its size.</summary>
        public int TakeCommands(ref byte[] bytes)
        {
            void* taken;
            UIntPtr size;
            Check(muster_take_commands_binary(Handle, &taken, &size));
            return Copy(taken, size, ref bytes);
        }

        /// <summary>Every peer adds every player's bytes, its own too, in the same order.</summary>
        public void AddCommands(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* first = &GetReference(bytes))
                Check(muster_add_commands(Handle, first, CountOf(bytes)));
        }
    }
}
