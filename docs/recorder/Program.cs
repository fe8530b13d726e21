// A toy client: a drudge walks to one waypoint, and the player's pack changes.
// dotnet run -- OUT.jsonl [web | snake | no-fields] writes it with other serializer settings.
using System.Numerics;
using System.Text.Json;
using System.Text.Json.Serialization;

const uint Player = 0x50000001, Drudge = 0x80000002, Pyreals = 0x80000003, Unseen = 0x80000004;
const uint Cell = 0xA9B40001, Gravity = 0x400;

var usual = EventLog.DefaultOptions;
JsonSerializerOptions options = args.ElementAtOrDefault(1) switch
{
    "web" => new(JsonSerializerDefaults.Web) { IncludeFields = true, Converters = { new JsonStringEnumConverter() } },
    "snake" => new(usual) { PropertyNamingPolicy = JsonNamingPolicy.SnakeCaseLower },
    "no-fields" => new(usual) { IncludeFields = false },
    _ => usual,
};
using var log = new EventLog(args.ElementAtOrDefault(0) ?? "client.jsonl", frameRate: 30, options);

ulong frame = 0, sequence = 0;
Stamp Next() => new(new Token(1), ++sequence, frame);
Position At(float x) => new(Cell, new Pose(new Vector3(x, 12.3f, 94f), Quaternion.Identity));

var drudge = new Entity(new Key(Drudge, 1_000_001, 7), Cell, Gravity, At(10));
log.Delta(new EntityDelta(Next(), EntityEdge.Registered, new Entity(new Key(Player, 1_000_000, 1), Cell, Gravity, At(2))));
log.Player(Player);
log.Delta(new EntityDelta(Next(), EntityEdge.Registered, drudge));
log.Name(Drudge, "Drudge Skulker");
log.Body(Drudge, At(10), "create", contact: true);

log.BeginFrame(++frame);
log.Packet(Drudge, At(12), grounded: true);
log.Delta(new EntityDelta(Next(), EntityEdge.Updated, drudge with { Position = At(12) }));
log.Route(Drudge, "SteadyStateInterpolate", teleportAdvanced: false, hasCell: true, bodyContact: true,
    playerDistance: 10, bodyToTarget: 2, steps: ["enqueue", "arm-leash"]);
log.Queue(Drudge, [At(12)]);
log.Leash(Drudge, At(10), start: 10, max: 50, offset: 0);

var stride = new Vector3(0.125f, 0, 0);
for (var tick = 1; tick <= 16; tick++)
{
    log.BeginFrame(++frame);
    log.Tick(Drudge, wanted: stride, braked: stride, At(10 + tick * stride.X), contact: true);
}
log.Queue(Drudge, []);

log.BeginFrame(++frame);
var pyreals = new Item(Pyreals, 1, "Pyréal", Player, 0, 0, 0, StackSize: 250, Value: 250);
log.Delta(new InventoryDelta(Next(), ItemEdge.Added, pyreals));
log.Delta(new InventoryDelta(Next(), ItemEdge.Moved, pyreals with { ContainerSlot = 3 }));
log.Delta(new InventoryDelta(Next(), ItemEdge.Moved, new Item { ObjectId = Unseen, Name = "", ContainerId = Player }));

log.BeginFrame(++frame);
log.Delta(new EntityDelta(Next(), EntityEdge.Deleted, drudge with { Position = null }, ReplacedInPlace: true));
log.Delta(new EntityDelta(Next(), EntityEdge.Registered, drudge with { Identity = new Key(Drudge, 1_000_002, 8) }));
log.Delta(new InventoryDelta(Next(), ItemEdge.Cleared, default));
