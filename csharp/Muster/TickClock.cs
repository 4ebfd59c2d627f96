using System;

namespace Muster
{
    /// <summary>Turns frames of any length into whole ticks.</summary>
    public sealed class TickClock
    {
        readonly int tickRate;
        readonly int mostTicksPerFrame;

        /// <summary>Past <paramref name="mostTicksPerFrame"/> the game slows down, since catching up would make each frame longer than the last.</summary>
        public TickClock(int tickRate, int mostTicksPerFrame = 4)
        {
            if (tickRate < 1 || mostTicksPerFrame < 1)
                throw new ArgumentOutOfRangeException(tickRate < 1 ? nameof(tickRate) : nameof(mostTicksPerFrame));
            this.tickRate = tickRate;
            this.mostTicksPerFrame = mostTicksPerFrame;
        }

        /// <summary>The share of the next tick's time that has passed, for reading transforms.</summary>
        public double Alpha { get; private set; }

        /// <summary>Returns how many ticks are due after a frame of that length.</summary>
        public int Advance(double seconds)
        {
            double ticks = Alpha + seconds * tickRate;
            if (!(seconds >= 0) || double.IsInfinity(ticks))
                throw new ArgumentOutOfRangeException(nameof(seconds));
            Alpha = ticks % 1;
            return (int)Math.Min(ticks, mostTicksPerFrame);
        }
    }
}
