// These stand in for the few members of Unity and Godot that the samples use, so that the samples can be compiled.
namespace UnityEngine
{
    public class MonoBehaviour { }

    public sealed class SerializeField : System.Attribute { }

    public static class Debug
    {
        public static void Log(object message) { }
    }
}

namespace Godot
{
    public class Node
    {
        public enum ProcessModeEnum { Always }

        public ProcessModeEnum ProcessMode { get; set; }

        public virtual void _Ready() { }

        public virtual void _Process(double delta) { }

        public virtual void _ExitTree() { }
    }

    public sealed class ExportAttribute : System.Attribute { }

    public static class GD
    {
        public static void Print(string what) { }
    }
}
