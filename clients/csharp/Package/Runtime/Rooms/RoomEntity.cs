#nullable enable
namespace Sgs
{
    /// <summary>An entity of a room, as a client sees it. It is one object for as long as it is in view.</summary>
    public abstract class RoomEntity
    {
        /// <summary>The id by which synced fields, inputs and events refer to this entity.</summary>
        public int Id { get; internal set; }

        /// <summary>Whatever the game wants to keep with this entity, such as its sprite.</summary>
        public object? Tag { get; set; }
    }
}
