// A read fills the caller's array and returns the count. It replaces the array only if that is null or too short, so a
// game that keeps its arrays makes no garbage. Transforms, agents, details, variables and render levels share one order.
using System;
using static Muster.Interop;
using static Muster.Native;

namespace Muster
{
    public sealed unsafe partial class Simulation
    {
        /// <summary><paramref name="alpha"/> runs from 0, the tick before, to 1, the last tick.</summary>
        public int ReadTransforms(double alpha, ref AgentTransform[] transforms)
        {
            AgentTransform* items;
            UIntPtr count;
            Check(muster_read_transforms(Handle, alpha, &items, &count));
            return Copy(items, count, ref transforms);
        }

        /// <summary>The quickest way to draw: floats in an engine's axes, which the library writes straight into the array.</summary>
        public int ReadTransforms(double alpha, Axes axes, ref EngineTransform[] transforms, Vec3 origin = default(Vec3))
        {
            // An empty array has no address.
            Reserve(ref transforms, Math.Max((int)Status.AgentCount, 1));
            fixed (EngineTransform* first = transforms)
            {
                TransformBuffer buffer = muster_default_transform_buffer();
                buffer.Axes = axes;
                buffer.Positions = &first->X;
                buffer.Rotations = &first->RotationX;
                buffer.Agents = &first->Agent;
                buffer.Stride = (UIntPtr)sizeof(EngineTransform);
                buffer.Capacity = (UIntPtr)transforms.Length;
                buffer.Origin = origin;
                UIntPtr count;
                Check(muster_write_transforms(Handle, alpha, &buffer, &count));
                return (int)count;
            }
        }

        public int ReadAgents(ref AgentInfo[] agents)
        {
            AgentInfo* items;
            UIntPtr count;
            Check(muster_read_agents(Handle, &items, &count));
            return Copy(items, count, ref agents);
        }

        public int ReadDetails(ref AgentDetails[] details)
        {
            AgentDetails* items;
            UIntPtr count;
            Check(muster_read_details(Handle, &items, &count));
            return Copy(items, count, ref details);
        }

        public int ReadVariable(int variable, ref double[] values)
        {
            double* items;
            UIntPtr count;
            Check(muster_read_variable(Handle, variable, &items, &count));
            return Copy(items, count, ref values);
        }

        public int ReadRenderLods(CameraDef camera, ref RenderLod[] lods)
        {
            camera.Size = (uint)sizeof(CameraDef);
            RenderLod* items;
            UIntPtr count;
            Check(muster_read_render_lods(Handle, &camera, &items, &count));
            return Copy(items, count, ref lods);
        }

        /// <summary>Those of the last tick, so read them after every step.</summary>
        public int ReadEvents(ref TaggedEvent[] events)
        {
            TaggedEvent* items;
            UIntPtr count;
            Check(muster_read_tagged_events(Handle, &items, &count));
            return Copy(items, count, ref events);
        }

        public int ReadTeams(ref TeamInfo[] teams)
        {
            TeamInfo* items;
            UIntPtr count;
            Check(muster_read_teams(Handle, &items, &count));
            return Copy(items, count, ref teams);
        }

        public int ReadGates(ref GateInfo[] gates)
        {
            GateInfo* items;
            UIntPtr count;
            Check(muster_read_gates(Handle, &items, &count));
            return Copy(items, count, ref gates);
        }

        public int ReadProjectiles(ref Projectile[] projectiles)
        {
            Projectile* items;
            UIntPtr count;
            Check(muster_read_projectiles(Handle, &items, &count));
            return Copy(items, count, ref projectiles);
        }

        /// <summary>False if it is gone, or is yet to spawn.</summary>
        public bool TryGetAgent(uint agent, out AgentInfo info)
        {
            info = default(AgentInfo);
            fixed (AgentInfo* target = &info)
                return Found(muster_get_agent(Handle, agent, target));
        }

        public double GetVariable(int variable, uint agent)
        {
            double value;
            Check(muster_get_variable(Handle, variable, agent, &value));
            return value;
        }

        public double GetField(int archetype, int team, string path)
        {
            double value;
            fixed (byte* text = ToUtf8(path))
                Check(muster_get_number_field(Handle, archetype, team, text, &value));
            return value;
        }
    }
}
