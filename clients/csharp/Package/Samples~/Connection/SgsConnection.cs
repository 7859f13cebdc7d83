using System.Text;
using Sgs;
using UnityEngine;

/// <summary>Logs in, and prints what the game says. Put it on an object that outlives your scenes.</summary>
public sealed class SgsConnection : MonoBehaviour
{
    // The web port works in every build. Any but a web build can also use tcp:// or tls://.
    [SerializeField] private string address = "ws://localhost:8080";
    [SerializeField] private string player = "ann";

    public Client Client { get; private set; }

    private void Awake()
    {
        Client = new Client(address);
        Client.MessageReceived += message => Debug.Log(Encoding.UTF8.GetString(message));
        Client.Disconnected += end => Debug.Log(end);
    }

    private async void Start() => await Client.LoginAsync(player);

    private void Update() => Client.Poll();

    private void OnDestroy() => Client.Dispose();
}
