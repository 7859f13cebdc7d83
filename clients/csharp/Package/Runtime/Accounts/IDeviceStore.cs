#nullable enable
namespace Sgs
{
    /// <summary>Keeps the one string with which this device logs in. Whoever reads it can play as the device's player.</summary>
    public interface IDeviceStore
    {
        /// <summary>Returns the string, or null if there is none.</summary>
        string? Get();

        /// <summary>Saves the string for good before it returns. If it is lost, so is a guest's account.</summary>
        void Set(string value);

        void Delete();
    }
}
