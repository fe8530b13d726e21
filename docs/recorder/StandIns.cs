// Stand-ins, so that the example builds without a client. Only their member names and the order of the enums
// matter: those are what reaches the log. In acdream, leave this file out and pass the runtime's own types.
using System.Numerics;

public record struct Pose(Vector3 Origin, Quaternion Orientation);
public record struct Position(uint ObjCellId, Pose Frame);

public record struct Token(ulong Value);
public record struct Stamp(Token Generation, ulong Sequence, ulong FrameNumber);

public enum EntityEdge { Registered, Updated, Rebucketed, Hidden, Withdrawn, Deleted }
public record struct Key(uint ServerGuid, uint LocalEntityId, ushort Incarnation);
public record struct Entity(Key Identity, uint CellId, uint PhysicsState, Position? Position);
public record struct EntityDelta(Stamp Stamp, EntityEdge Change, Entity Entity, bool ReplacedInPlace = false);

public enum ItemEdge { Added, Updated, Moved, Removed, Cleared }
public record struct Item(
    uint ObjectId, ushort Incarnation, string? Name, uint ContainerId, int ContainerSlot,
    uint WielderId, uint EquipLocation, int StackSize, int Value);
public record struct InventoryDelta(Stamp Stamp, ItemEdge Change, Item Item);
