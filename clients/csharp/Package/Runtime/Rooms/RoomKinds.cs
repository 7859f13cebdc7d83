#nullable enable
using System;
using System.ComponentModel;

// These types are what "sgs types" writes for a room. The client matches them to the server's by name.
namespace Sgs.Codecs
{
    /// <summary>How to read or write one field of a generated class. An input needs only getters, and an event only setters.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public sealed class RoomField<T>
    {
        private RoomField(string name) => Name = name;

        internal string Name { get; }

        internal Func<T, double>? Get { get; private set; }

        internal Action<T, double>? Set { get; private set; }

        internal Action<T, string>? SetText { get; private set; }

        internal string[]? Constants { get; private set; }

        /// <summary>A number of any type, or a boolean as 0 or 1.</summary>
        public static RoomField<T> Number(string name, Func<T, double>? get, Action<T, double>? set) =>
            new RoomField<T>(name) { Get = get, Set = set };

        /// <summary>An enum, as a place in the constants. The place -1 is null, or a constant that this build lacks.</summary>
        public static RoomField<T> Enum(string name, string[] constants, Func<T, int>? get, Action<T, int>? set) => new RoomField<T>(name)
        {
            Constants = constants,
            Get = get == null ? null : new Func<T, double>(value => get(value)),
            Set = set == null ? null : new Action<T, double>((value, place) => set(value, (int)place)),
        };

        public static RoomField<T> Text(string name, Action<T, string> set) => new RoomField<T>(name) { SetText = set };
    }

    /// <summary>The name and the fields of a generated class.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public abstract class RoomKind<T>
    {
        private protected RoomKind(string name, Func<T> create, RoomField<T>[] fields)
        {
            Name = name;
            Create = create;
            Fields = fields;
        }

        internal string Name { get; }

        internal Func<T> Create { get; }

        internal RoomField<T>[] Fields { get; }
    }

    [EditorBrowsable(EditorBrowsableState.Never)]
    public sealed class EntityKind<T> : RoomKind<T> where T : RoomEntity
    {
        public EntityKind(string name, Func<T> create, params RoomField<T>[] fields) : base(name, create, fields) { }
    }

    /// <summary>A room's own fields. The name is that of the room's class.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public sealed class StateKind<T> : RoomKind<T> where T : class
    {
        public StateKind(string name, Func<T> create, params RoomField<T>[] fields) : base(name, create, fields) { }
    }

    [EditorBrowsable(EditorBrowsableState.Never)]
    public sealed class RoomEventKind<T> : RoomKind<T> where T : class
    {
        public RoomEventKind(string name, Func<T> create, params RoomField<T>[] fields) : base(name, create, fields) { }
    }

    [EditorBrowsable(EditorBrowsableState.Never)]
    public sealed class InputKind<T> : RoomKind<T> where T : struct
    {
        public InputKind(string name, params RoomField<T>[] fields) : base(name, () => default, fields) { }
    }

    /// <summary>A room's input. It is a struct, so that sending one allocates nothing.</summary>
    [EditorBrowsable(EditorBrowsableState.Never)]
    public interface IRoomInput<T> where T : struct
    {
        InputKind<T> Descriptor { get; }
    }
}
