#nullable enable

using System;

namespace Isohull
{
    /// <summary>What goes into the message for a late joiner.</summary>
    public sealed class JoinOptions
    {
        /// <summary>An unedited world like the one that the joiner has. Only what differs from it is sent.</summary>
        public World? Original { get; set; }
        /// <summary>Only the tiles that the shapes in this need are sent.</summary>
        public PixelRect? Area { get; set; }
        /// <summary>For a world, with their states up to date. A scene sends its own pieces instead.</summary>
        public Debris[] Debris { get; set; } = Array.Empty<Debris>();
        /// <summary>Your own bytes, at most 16 MiB.</summary>
        public ReadOnlyMemory<byte> GameData { get; set; }
        /// <summary>Limits the samples that the message may hold. 0 stands for 256 MiB, here and in every call.</summary>
        public ulong MaxBytes { get; set; }

        internal unsafe delegate void Encoder(NativeJoinOptions* options, NativeBytes** join);

        internal unsafe byte[] Encode(Encoder encode)
        {
            IntPtr tiles = IntPtr.Zero;
            if (Original != null) Native.Check(Native.isohull_source_from_world(Original.Handle, out tiles));
            using var original = new Handle(tiles, Native.isohull_source_destroy);
            Debris[] pieces = (Debris[])Debris.Clone();
            IntPtr[] addresses = Array.ConvertAll(pieces, piece => piece.Handle.OpenAddress());
            PixelRect area = Area.GetValueOrDefault();
            NativeBytes* join = null;
            fixed (IntPtr* firstPiece = addresses)
            fixed (byte* gameData = GameData.Span)
            {
                var options = new NativeJoinOptions
                {
                    Size = sizeof(NativeJoinOptions),
                    MaxBytes = MaxBytes,
                    Original = tiles,
                    Area = Area.HasValue ? &area : null,
                    Debris = firstPiece,
                    DebrisCount = addresses.Length,
                    GameData = gameData,
                    GameDataLength = (nuint)GameData.Length,
                };
                try
                {
                    encode(&options, &join);
                }
                finally
                {
                    Original?.Check(ErrorCode.None); // What its generator threw is the cause of any other failure.
                }
            }
            GC.KeepAlive(pieces);
            return Native.TakeBytes(join);
        }
    }

    // Joins and repairs. A message that is damaged, for another world or past a limit is refused, and changes nothing.
    public sealed unsafe partial class World
    {
        /// <summary>A blank world with the bounds and options of the sender of a join, to apply that join to.</summary>
        public static World BlankFor(ReadOnlySpan<byte> join)
        {
            var sent = new NativeOptions { Size = sizeof(NativeOptions) };
            PixelRect bounds;
            fixed (byte* first = join)
                Native.Check(Native.isohull_join_world_options(first, (nuint)join.Length, &bounds, &sent));
            return Blank(bounds, new Options { Values = sent });
        }

        /// <summary>One message with the ground as edited so far. Send the joiner that, and every later edit.</summary>
        public byte[] EncodeJoin(JoinOptions? wanted = null) =>
            (wanted ?? new JoinOptions())
                .Encode((sent, join) => Check(Native.isohull_world_encode_join(handle, sent, join)));

        /// <summary>An edit like any other. Its debris becomes the live debris. Load what you need, and commit.</summary>
        public (Debris[] Debris, byte[] GameData) ApplyJoin(BakeEngine engine, ReadOnlySpan<byte> join, ulong maxBytes = 0)
        {
            NativeJoined* joined;
            fixed (byte* first = join)
                Check(Native.isohull_world_apply_join(handle, engine.Handle, first, (nuint)join.Length, maxBytes, &joined));
            using var result = new Result(joined);
            return (Debris.CopiesOf(joined->Debris), Native.CopyBytes(joined->GameData));
        }

        /// <summary>On the peer that is wrong: the first request, about the tiles that the area touches.</summary>
        public byte[] StartRepair(PixelRect area, ulong maxBytes = 0)
        {
            NativeBytes* request;
            Check(Native.isohull_world_start_repair(handle, &area, maxBytes, &request));
            return Native.TakeBytes(request);
        }

        /// <summary>On the peer that is right. Deliver the answer in order with the edits.</summary>
        public byte[] AnswerRepair(ReadOnlySpan<byte> request, ulong maxBytes = 0)
        {
            NativeBytes* answer;
            fixed (byte* first = request)
                Check(Native.isohull_world_answer_repair(handle, first, (nuint)request.Length, maxBytes, &answer));
            return Native.TakeBytes(answer);
        }

        /// <summary>Takes in the tiles of an answer. The reply is the next request, and empty at the end.</summary>
        public (byte[] Reply, TileCoord[] Repaired) ContinueRepair(ReadOnlySpan<byte> answer, ulong maxBytes = 0)
        {
            NativeRepairStep* step;
            fixed (byte* first = answer)
                Check(Native.isohull_world_continue_repair(handle, first, (nuint)answer.Length, maxBytes, &step));
            using var result = new Result(step);
            NativeTileList* repaired = step->Repaired;
            return (Native.CopyBytes(step->Reply), Native.ToArray<TileCoord>(repaired->Tiles, (int)repaired->Count));
        }
    }

    public sealed unsafe partial class Scene
    {
        /// <summary>One message with the ground and the pieces, for a late joiner.</summary>
        public byte[] EncodeJoin(JoinOptions? wanted = null) =>
            (wanted ?? new JoinOptions())
                .Encode((sent, join) => Finish(Native.isohull_scene_encode_join(Begin(), sent, join)));

        /// <summary>Takes the ground and the pieces of such a message, and gives its game data.</summary>
        public byte[] ApplyJoin(ReadOnlySpan<byte> join, ulong maxBytes = 0)
        {
            NativeBytes* gameData;
            fixed (byte* first = join)
                Finish(Native.isohull_scene_apply_join(Begin(), first, (nuint)join.Length, maxBytes, &gameData));
            return Native.TakeBytes(gameData);
        }
    }
}
