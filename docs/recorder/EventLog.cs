using System.Numerics;
using System.Text.Json;
using System.Text.Json.Serialization;

/// <summary>Writes a Dreamscope event log. Call it from the game thread.</summary>
public sealed class EventLog : IDisposable
{
    public static readonly JsonSerializerOptions DefaultOptions = new()
    {
        // Vector3 and Quaternion keep their numbers in fields, and are written without them otherwise.
        IncludeFields = true,
        // A NaN position is just what you want to see, and would throw otherwise.
        NumberHandling = JsonNumberHandling.AllowNamedFloatingPointLiterals,
        DefaultIgnoreCondition = JsonIgnoreCondition.WhenWritingNull,
    };

    private readonly StreamWriter _file;
    private readonly JsonSerializerOptions _options;
    private ulong _frame;

    /// <summary>Appends, so the header of a second run marks a restart.</summary>
    public EventLog(string path, double? frameRate = null, JsonSerializerOptions? options = null)
    {
        _file = new StreamWriter(new FileStream(path, FileMode.Append, FileAccess.Write, FileShare.Read));
        _options = options ?? DefaultOptions;
        Write(new { format = "dreamscope-event-log", version = 1, frameRate });
    }

    /// <summary>Flushes the frame before, so a crash loses one frame and a follower sees each at once.</summary>
    public void BeginFrame(ulong frame)
    {
        _file.Flush();
        _frame = frame;
    }

    /// <summary>An entity or inventory delta, just as the runtime published it.</summary>
    public void Delta<T>(in T delta) where T : struct => Write(delta);

    public void Player(uint guid) => Write(new { type = "player", frame = _frame, guid });

    public void Name(uint guid, string name) => Write(new { type = "identity", frame = _frame, guid, name });

    /// <summary>A position packet that passed the timestamp gate. Log it before its route.</summary>
    public void Packet(uint guid, Position to, bool grounded) =>
        Write(new { type = "position", frame = _frame, guid, place = Place(to), grounded });

    /// <summary>The arm that took the packet, the inputs that chose it, and the steps that ran, in order.</summary>
    public void Route(
        uint guid, string arm, bool teleportAdvanced, bool hasCell, bool bodyContact,
        float playerDistance, float bodyToTarget, string[] steps) =>
        Write(new { type = "route", frame = _frame, guid, arm, teleportAdvanced, hasCell, bodyContact, playerDistance, bodyToTarget, steps });

    public void Queue(uint guid, IReadOnlyCollection<Position> waypoints) =>
        Write(new { type = "queue", frame = _frame, guid, depth = waypoints.Count, waypoints = waypoints.Select(Place) });

    public void Leash(uint guid, Position anchor, float start, float max, float offset) =>
        Write(new { type = "leash", frame = _frame, guid, armed = true, anchor = Place(anchor), start, max, offset });

    /// <summary>One tick of a body that moved or wanted to: its step before and after the leash, then where it stands.</summary>
    public void Tick(uint guid, Vector3 wanted, Vector3 braked, Position body, bool contact)
    {
        Write(new { type = "step", frame = _frame, guid, wanted = Vector(wanted), braked = Vector(braked), contact });
        Body(guid, body, "tick", contact);
    }

    /// <summary>The cause is "create", "tick", or "packet" for a snap or placement.</summary>
    public void Body(uint guid, Position body, string cause, bool contact) =>
        Write(new { type = "body", frame = _frame, guid, place = Place(body), cause, contact });

    public void Dispose() => _file.Dispose();

    private static object Vector(Vector3 v) => new { x = v.X, y = v.Y, z = v.Z };

    private static object Place(Position p) =>
        new { cell = p.ObjCellId, x = p.Frame.Origin.X, y = p.Frame.Origin.Y, z = p.Frame.Origin.Z };

    private void Write<T>(T line) => _file.WriteLine(JsonSerializer.Serialize(line, _options));
}
