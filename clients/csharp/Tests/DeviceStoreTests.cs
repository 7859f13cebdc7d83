using System;
using System.IO;

namespace Sgs.Tests
{
    internal static class DeviceStoreTests
    {
        public static void AFileKeepsReplacesAndForgetsItsSecret()
        {
            string folder = Path.Combine(Path.GetTempPath(), Path.GetRandomFileName());
            string file = Path.Combine(folder, "game", "device");
            var store = new FileDeviceStore(file);
            store.Delete();
            Check.Equal(null, store.Get());
            try
            {
                store.Set("a longer secret");
                store.Set("short");
                Check.Equal("short", new FileDeviceStore(file).Get());
                store.Delete();
                Check.Equal(null, store.Get());
                Check.Equal(0, Directory.GetFiles(folder, "*", SearchOption.AllDirectories).Length);
            }
            finally
            {
                Directory.Delete(folder, true);
            }
        }

        public static void AFileThatCannotBeReadDoesNotPassForANewDevice() =>
            Check.Throws<UnauthorizedAccessException>(() => new FileDeviceStore(Path.GetTempPath()).Get());
    }
}
