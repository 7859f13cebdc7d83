using System.Text;
using Godot;
using Sgs;

/// <summary>Logs in, and prints what the game says. Add it as an autoload, so that it outlives your scenes.</summary>
public partial class SgsNode : Node
{
    [Export] public string Address { get; set; } = "tcp://localhost:62964";

    [Export] public string Player { get; set; } = "ann";

    public Client Client { get; private set; }

    public override async void _Ready()
    {
        ProcessMode = ProcessModeEnum.Always; // A paused game still has to poll.
        Client = new Client(Address);
        Client.MessageReceived += message => GD.Print(Encoding.UTF8.GetString(message));
        Client.Disconnected += end => GD.Print(end.ToString());
        await Client.LoginAsync(Player);
    }

    public override void _Process(double delta) => Client.Poll();

    public override void _ExitTree() => Client.Dispose();
}
