#nullable enable
using System;
using System.Linq;
using System.Security.Cryptography;
using System.Threading;
using System.Threading.Tasks;
using Sgs.Codecs;

namespace Sgs
{
    /// <summary>
    /// Logs a client in to a game that includes Accounts.REQUESTS, and keeps the device's secret. Requests that need no
    /// such secret, such as Register, go through the RecordClient. Each login first logs out of any session,
    /// which raises no <see cref="Client.Disconnected"/>.
    /// </summary>
    public sealed class AccountClient
    {
        // With the first of these login names an unknown secret makes a new guest, and with the second it is refused.
        private const string GuestName = "sgs/guest";
        private const string DeviceName = "sgs/device";

        private readonly RecordClient records;
        private readonly IDeviceStore store;

        public AccountClient(RecordClient records, IDeviceStore store)
        {
            this.records = records ?? throw new ArgumentNullException(nameof(records));
            this.store = store ?? throw new ArgumentNullException(nameof(store));
        }

        /// <summary>Splits the reason of a session's end. Accounts give the codes banned, deleted and password_reset.</summary>
        public static (string? Code, string Message) ReadReason(string? reason)
        {
            reason ??= "";
            int end = reason.IndexOf("] ", StringComparison.Ordinal);
            string code = end > 0 && reason[0] == '[' ? reason.Substring(1, end - 1) : "";
            bool isCode = code.Length > 0 && code.All(c => c < 128 && (char.IsLetterOrDigit(c) || c == '_' || c == '.' || c == '-'));
            return isCode ? (code, reason.Substring(end + 2)) : (null, reason);
        }

        /// <summary>
        /// Logs in as this device's player, or if there is none, as a new guest. If the device has been unlinked, this
        /// fails once with the code unknown_device, so that the game can ask for a password.
        /// </summary>
        /// <exception cref="LoginRefusedException">Its code says why.</exception>
        public async Task<PlayerAccount> LoginAsync(CancellationToken cancel = default)
        {
            // A new secret is saved first, so that a login whose answer is lost can be repeated.
            (string name, string secret) = Load() ?? Save(GuestName, NewSecret());
            try
            {
                PlayerAccount account = await LoginAsync(name, secret, cancel);
                if (name != DeviceName) Save(DeviceName, secret);
                return account;
            }
            catch (LoginRefusedException e) when (e.Code == "unknown_device")
            {
                store.Delete();
                throw;
            }
        }

        /// <summary>Logs in with a login name and a password, and leaves the device's own player as it is.</summary>
        /// <exception cref="LoginRefusedException">Its code says why.</exception>
        public async Task<PlayerAccount> LoginAsync(string name, string password, CancellationToken cancel = default)
        {
            cancel.ThrowIfCancellationRequested();
            await records.LeaveAsync(cancel);
            try
            {
                await records.LoginAsync(name, password, cancel);
            }
            catch (LoginRefusedException e) when (ReadReason(e.Message) is (string code, string message))
            {
                throw new LoginRefusedException(message) { Code = code };
            }
            return await Ask("GetAccount", new JsonFields(), cancel);
        }

        /// <summary>Logs in with an identity provider's token. A user who is new to the game gets an account.</summary>
        /// <exception cref="LoginRefusedException">Its code says why.</exception>
        public Task<PlayerAccount> LoginWithTokenAsync(string token, CancellationToken cancel = default) => LoginAsync("", token, cancel);

        /// <summary>Makes the logged-in player this device's player. If that was a guest, the guest cannot log in again.</summary>
        public async Task<PlayerAccount> RememberAsync(CancellationToken cancel = default)
        {
            string? before = Load()?.Secret;
            string secret = NewSecret();
            await Ask("LinkDevice", new JsonFields { { "secret", Json.Of(secret) } }, cancel);
            Save(DeviceName, secret);
            await Unlink(before, cancel);
            return await Ask("GetAccount", new JsonFields(), cancel);
        }

        /// <summary>
        /// Unlinks this device, if it is the logged-in player's, and logs out. For a guest it fails with the code
        /// last_credential, and the session goes on.
        /// </summary>
        public async Task SignOutAsync(CancellationToken cancel = default)
        {
            if (await Unlink(Load()?.Secret, cancel)) store.Delete();
            await records.LeaveAsync(cancel);
        }

        /// <summary>Changes the password. The player's other devices must then log in with the new one.</summary>
        public Task<PlayerAccount> ChangePasswordAsync(string password, string newPassword, CancellationToken cancel = default)
        {
            var body = new JsonFields
            {
                { "password", Json.Of(password ?? throw new ArgumentNullException(nameof(password))) },
                { "newPassword", Json.Of(newPassword ?? throw new ArgumentNullException(nameof(newPassword))) },
            };
            if (Load() is (_, string secret)) body.Add("deviceSecret", Json.Of(secret));
            return Ask("ChangePassword", body, cancel);
        }

        private static string NewSecret()
        {
            byte[] bytes = new byte[32];
            using (var random = RandomNumberGenerator.Create()) random.GetBytes(bytes);
            return BitConverter.ToString(bytes).Replace("-", "").ToLowerInvariant();
        }

        /// <summary>Gives false if there is no secret, or it is another player's.</summary>
        private async Task<bool> Unlink(string? secret, CancellationToken cancel)
        {
            if (secret == null) return false;
            try
            {
                await Ask("UnlinkDevice", new JsonFields { { "secret", Json.Of(secret) } }, cancel);
                return true;
            }
            catch (RequestFailedException e) when (e.Code == "taken")
            {
                return false;
            }
        }

        private Task<PlayerAccount> Ask(string name, Json body, CancellationToken cancel) => records.RequestAsync(new AccountRequest(name, body), cancel);

        private (string Name, string Secret)? Load()
        {
            string[]? parts = store.Get()?.Trim().Split(' ');
            return parts?.Length == 2 ? (parts[0], parts[1]) : default((string, string)?);
        }

        private (string Name, string Secret) Save(string name, string secret)
        {
            store.Set($"{name} {secret}");
            return (name, secret);
        }

        private sealed class AccountRequest : IRequest<PlayerAccount>
        {
            private readonly Json body;

            internal AccountRequest(string name, Json body) => (RequestName, this.body) = (name, body);

            public string RequestName { get; }

            public Json ToJson() => body;

            public PlayerAccount ReadAnswer(Json json) => new PlayerAccount(json);
        }
    }
}
