#nullable enable
using System;
using System.ComponentModel;
using Sgs.Codecs;

// These types are what "sgs types" writes for a game's records.
namespace Sgs
{
    /// <summary>A request for <see cref="RecordClient"/>.</summary>
    public interface IRequest
    {
        [EditorBrowsable(EditorBrowsableState.Never)]
        string RequestName { get; }

        [EditorBrowsable(EditorBrowsableState.Never)]
        Json ToJson();
    }

    /// <summary>A request that has an answer.</summary>
    public interface IRequest<TAnswer> : IRequest
    {
        [EditorBrowsable(EditorBrowsableState.Never)]
        TAnswer ReadAnswer(Json json);
    }

    /// <summary>One of a game's events, as Api.Events lists them.</summary>
    public sealed class EventKind<T>
    {
        [EditorBrowsable(EditorBrowsableState.Never)]
        public EventKind(string name, Func<Json, T> read)
        {
            Name = name;
            Read = read;
        }

        public string Name { get; }

        internal Func<Json, T> Read { get; }
    }

    /// <summary>One of a game's kinds of mirrored map, as Api.Maps lists them.</summary>
    public sealed class MapKind<T>
    {
        [EditorBrowsable(EditorBrowsableState.Never)]
        public MapKind(string name, Func<Json, T> read)
        {
            Name = name;
            Read = read;
        }

        public string Name { get; }

        internal Func<Json, T> Read { get; }
    }
}
