// A physics engine that is just enough to show a back end. Bodies fall straight down until they meet the ground, and never
// turn or meet each other. It works in metres, with y up.
#nullable enable

using System;
using System.Collections.Generic;
using System.Linq;
using Isohull;

internal class ToyPhysics : PhysicsBackend
{
    private const double Gravity = 10, Skin = 0.01;

    public readonly SortedDictionary<ulong, Body> Bodies = new SortedDictionary<ulong, Body>();
    private ulong made;

    public void Step(double seconds)
    {
        PhysicsPoint[][] ground = Bodies.Values.Where(body => body.State.Kind == BodyKind.Fixed)
            .SelectMany(body => body.PlacedShapes()).ToArray();
        foreach (Body body in Bodies.Values.Where(body => body.IsMoving))
        {
            double drop = (Gravity * seconds - body.State.Velocity.Y) * seconds;
            foreach (PhysicsPoint corner in body.PlacedShapes().SelectMany(points => points))
                drop = ground.Select(edge => RoomAbove(edge[1], edge[0], corner)).Append(drop).Min();
            body.State.Position = (body.State.Position.X, body.State.Position.Y - drop);
            body.State.Velocity = (0, -drop / seconds);
        }
    }

    public override ulong CreateStatic(PhysicsPoint position) =>
        Add(new Body { State = { Kind = BodyKind.Fixed, Position = position } });
    public override ulong CreateDynamic(PhysicsPoint position, double angle, bool isAsleep) =>
        Add(new Body { State = { Position = position }, Angle = angle });
    public override void Destroy(ulong body) => Bodies.Remove(body);
    public override void RemoveShape(ulong body, ulong shape) => Bodies[body].Shapes.Remove(shape);

    public override ulong AddShape(ulong body, in ShapeDefinition shape)
    {
        Bodies[body].Shapes[++made] = shape.Points.ToArray();
        Bodies[body].Friction = shape.Friction;
        return made;
    }

    public override BodyState StateOf(ulong body) => Bodies[body].State;
    public override double AngleOf(ulong body) => Bodies[body].Angle;
    public override ulong GenerationOf(ulong body) => Bodies.ContainsKey(body) ? 1U : 0U;

    public override (PhysicsPoint Low, PhysicsPoint High) BoxOf(ulong body)
    {
        PhysicsPoint[] all = Bodies[body].PlacedShapes().SelectMany(points => points)
            .Append(StateOf(body).Position).ToArray();
        return ((all.Min(point => point.X), all.Min(point => point.Y)),
            (all.Max(point => point.X), all.Max(point => point.Y)));
    }

    public override void GetParts(ulong body, BodyParts parts)
    {
        foreach (PhysicsPoint[] points in Bodies[body].PlacedShapes()) parts.Add(points);
    }

    public override void SetPlace(ulong body, PhysicsPoint position, double angle) =>
        (Bodies[body].State.Position, Bodies[body].Angle) = (position, angle);
    public override void SetMotion(ulong body, PhysicsPoint velocity, double spin) =>
        (Bodies[body].State.Velocity, Bodies[body].State.Spin) = (velocity, spin);
    public override void SetMass(ulong body, float mass, PhysicsPoint centre, float inertia) => Bodies[body].Mass = mass;
    public override void SetEnabled(ulong body, bool isEnabled) => Bodies[body].State.IsDisabled = !isEnabled;

    public override void GetBodiesIn(PhysicsPoint low, PhysicsPoint high, ICollection<ulong> bodies)
    {
        foreach (ulong body in Bodies.Keys.Where(body => !Bodies[body].State.IsDisabled))
        {
            var (least, most) = BoxOf(body);
            if (least.X <= high.X && least.Y <= high.Y && most.X >= low.X && most.Y >= low.Y) bodies.Add(body);
        }
    }

    public override void GetMovingBodies(ICollection<ulong> bodies)
    {
        foreach (ulong body in Bodies.Keys.Where(body => Bodies[body].IsMoving)) bodies.Add(body);
    }

    public override void ShiftOrigin(PhysicsPoint newOrigin)
    {
        foreach (Body body in Bodies.Values)
            body.State.Position = (body.State.Position.X - newOrigin.X, body.State.Position.Y - newOrigin.Y);
    }

    /// <summary>How far a point can fall before it meets an edge, if that faces up.</summary>
    private static double RoomAbove(PhysicsPoint left, PhysicsPoint right, PhysicsPoint point)
    {
        if (point.X < left.X || point.X >= right.X) return double.PositiveInfinity;
        double gap = point.Y - left.Y - (right.Y - left.Y) * (point.X - left.X) / (right.X - left.X);
        return gap > -Skin ? gap : double.PositiveInfinity;
    }

    private ulong Add(Body body)
    {
        Bodies[++made] = body;
        return made;
    }

    public sealed class Body
    {
        public readonly Dictionary<ulong, PhysicsPoint[]> Shapes = new Dictionary<ulong, PhysicsPoint[]>();
        public BodyState State;
        public double Angle;
        public float Mass, Friction;

        public bool IsMoving => State.Kind == BodyKind.Dynamic && !State.IsDisabled;

        public IEnumerable<PhysicsPoint[]> PlacedShapes() => Shapes.Values.Select(points =>
            Array.ConvertAll(points, point => new PhysicsPoint(State.Position.X + point.X, State.Position.Y + point.Y)));
    }
}
