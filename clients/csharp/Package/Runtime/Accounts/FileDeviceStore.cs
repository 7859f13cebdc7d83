#nullable enable
using System.IO;
using System.Text;

namespace Sgs
{
    /// <summary>Keeps a device's secret in a file. Put that in a folder that is private to the user or the app.</summary>
    public sealed class FileDeviceStore : IDeviceStore
    {
        private readonly string path;

        /// <param name="path">The file. Its folder is made if need be.</param>
        public FileDeviceStore(string path) => this.path = Path.GetFullPath(path);

        public string? Get()
        {
            try
            {
                return File.ReadAllText(path);
            }
            catch (IOException e) when (e is FileNotFoundException || e is DirectoryNotFoundException)
            {
                // Any other failure must not pass for a new device, whose secret would replace the old one.
                return null;
            }
        }

        /// <summary>Replaces the file in one step, so that a crash leaves the old secret or the new one.</summary>
        public void Set(string value)
        {
            Directory.CreateDirectory(Path.GetDirectoryName(path)!);
            string draft = path + ".new";
            using (FileStream file = File.Create(draft))
            {
                file.Write(Encoding.UTF8.GetBytes(value));
                file.Flush(flushToDisk: true);
            }
            if (File.Exists(path)) File.Replace(draft, path, null);
            else File.Move(draft, path);
        }

        public void Delete()
        {
            if (File.Exists(path)) File.Delete(path);
        }
    }
}
