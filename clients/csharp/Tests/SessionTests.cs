namespace Sgs.Tests
{
    internal static class SessionTests
    {
        public static void AMessageIsSentAfterTheLogin()
        {
            using var server = new FakeServer().LogIn();
            server.Client.Send(new byte[] { 7 });
            Check.Equal("3007", server.TakeSent());
        }
    }
}
