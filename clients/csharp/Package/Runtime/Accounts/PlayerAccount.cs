#nullable enable
using System;
using System.Collections.Generic;
using Sgs.Codecs;
using static Sgs.Codecs.JsonCodec;

namespace Sgs
{
    /// <summary>A player's account. It is not named Account, because a game's generated code has that class.</summary>
    public sealed class PlayerAccount
    {
        internal PlayerAccount(Json json)
        {
            Id = ReadField(json, "id", ReadString);
            DisplayName = ReadField(json, "displayName", ReadString);
            Guest = ReadField(json, "guest", ReadBoolean);
            Created = ReadField(json, "created", ReadInstant);
            Credentials = ReadField(json, "credentials", list => ReadList(list, item => new Credential(item)));
        }

        /// <summary>The player's id, which never changes. It is the name of their session.</summary>
        public string Id { get; }

        public string DisplayName { get; }

        /// <summary>Whether the player has no password and no identity provider.</summary>
        public bool Guest { get; }

        public DateTimeOffset Created { get; }

        public IReadOnlyList<Credential> Credentials { get; }

        /// <summary>One way in which a player can log in.</summary>
        public sealed class Credential
        {
            internal Credential(Json json)
            {
                Kind = ReadField(json, "kind", ReadString);
                Name = ReadField(json, "name", ReadString);
                LastUsed = ReadField(json, "lastUsed", ReadInstant);
            }

            /// <summary>DEVICE, PASSWORD or PROVIDER.</summary>
            public string Kind { get; }

            public string Name { get; }

            public DateTimeOffset LastUsed { get; }
        }
    }
}
