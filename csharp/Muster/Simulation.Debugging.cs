// The two ways to see a game's run in the editor: a recording, and a live connection.
using static Muster.Interop;
using static Muster.Native;

namespace Muster
{
    public sealed unsafe partial class Simulation
    {
        public void StartRecording(string path)
        {
            fixed (byte* text = ToUtf8(path))
                Check(muster_start_recording(Handle, text));
        }

        /// <summary>Waits for the disk, and throws if the recording ended early.</summary>
        public void FinishRecording() => Check(muster_finish_recording(Handle));

        /// <summary>From now on, keeps the last <paramref name="seconds"/> in memory for <see cref="WriteRecent"/>.</summary>
        public void KeepRecent(double seconds) => Check(muster_keep_recent(Handle, seconds));

        /// <summary>It returns at once. <see cref="FinishWritingRecent"/> waits for the file.</summary>
        public void WriteRecent(string path)
        {
            fixed (byte* text = ToUtf8(path))
                Check(muster_write_recent(Handle, text));
        }

        public void FinishWritingRecent() => Check(muster_finish_writing_recent(Handle));

        /// <summary>Lets editors that give the token attach, and returns the port. Port 0 takes any that is free.</summary>
        public int Listen(string token, int port = 0, bool allowControl = false, string address = null)
        {
            fixed (byte* tokenText = ToUtf8(token), addressText = ToUtf8(address))
            {
                ListenDef def = muster_default_listen_def();
                def.Port = port;
                def.Token = tokenText;
                def.Address = addressText;
                def.AllowControl = allowControl;
                Check(muster_listen(Handle, &def, &port));
            }
            return port;
        }

        public void StopListening() => Check(muster_stop_listening(Handle));

        /// <summary>With control allowed, call it before each tick. True if an editor holds the game: leave the tick out.</summary>
        public bool PollEditor()
        {
            Bool32 held;
            Check(muster_poll_editor(Handle, &held));
            return held;
        }
    }
}
