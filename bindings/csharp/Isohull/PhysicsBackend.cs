#nullable enable

using System;
using System.Collections.Generic;
using System.Threading;

namespace Isohull
{
    /// <summary>A place or a velocity in a physics engine's own units and axes.</summary>
    public readonly struct PhysicsPoint
    {
        /// <summary>Makes one.</summary>
        public PhysicsPoint(double x, double y) => (X, Y) = (x, y);

        /// <summary>Along that axis.</summary>
        public double X { get; }
        /// <inheritdoc cref="X"/>
        public double Y { get; }

        /// <summary>Makes one from a tuple.</summary>
        public static implicit operator PhysicsPoint((double X, double Y) place) => new PhysicsPoint(place.X, place.Y);
    }

    /// <summary>A shape to make: a convex polygon of 3 to 8 points, or an edge with the solid on its left.</summary>
    public readonly ref struct ShapeDefinition
    {
        internal ShapeDefinition(ReadOnlySpan<PhysicsPoint> points, in NativeShapeDefinition shape)
        {
            Points = points;
            (Previous, Next) = ((shape.Prev.X, shape.Prev.Y), (shape.Next.X, shape.Next.Y));
            (Friction, Restitution, Material) = (shape.Settings.Friction, shape.Settings.Restitution, (byte)shape.Material);
        }

        /// <summary>From the body's position. An edge has two.</summary>
        public ReadOnlySpan<PhysicsPoint> Points { get; }
        /// <summary>Whether it is an edge.</summary>
        public bool IsEdge => Points.Length == 2;
        /// <summary>The ghost before an edge, with which an engine can keep bodies from catching on its ends.</summary>
        public PhysicsPoint Previous { get; }
        /// <summary>The ghost after it.</summary>
        public PhysicsPoint Next { get; }
        /// <summary>That of its material.</summary>
        public float Friction { get; }
        /// <inheritdoc cref="Friction"/>
        public float Restitution { get; }
        /// <summary>What it is made of.</summary>
        public byte Material { get; }
    }

    /// <summary>What a scene reads of a body.</summary>
    public struct BodyState
    {
        /// <summary>What moves it.</summary>
        public BodyKind Kind { get; set; }
        /// <summary>The point that its shapes are measured from.</summary>
        public PhysicsPoint Position { get; set; }
        /// <summary>Of its centre of mass.</summary>
        public PhysicsPoint Velocity { get; set; }
        /// <summary>In radians a second.</summary>
        public double Spin { get; set; }
        /// <summary>From its position, along the world's axes.</summary>
        public PhysicsPoint ToCentreOfMass { get; set; }
        /// <summary>Whether it sleeps.</summary>
        public bool IsAsleep { get; set; }
        /// <summary>Whether it neither moves nor collides.</summary>
        public bool IsDisabled { get; set; }
    }

    /// <summary>Takes the shapes of one body.</summary>
    public sealed class BodyParts
    {
        internal readonly List<PhysicsPoint> Points = new List<PhysicsPoint>();
        internal readonly List<(int Count, double Radius)> Parts = new List<(int, double)>();

        internal BodyParts() { }

        /// <summary>
        /// Adds all within a radius of a convex polygon, a segment or a point, in the world's coordinates.
        /// </summary>
        public void Add(ReadOnlySpan<PhysicsPoint> points, double radius = 0)
        {
            if (points.IsEmpty) throw new ArgumentException("A part needs a point.", nameof(points));
            foreach (PhysicsPoint point in points) Points.Add(point);
            Parts.Add((points.Length, radius));
        }
    }

    /// <summary>
    /// One world of a physics engine, for a <see cref="Scene"/>. It converts, and decides nothing. Bodies and shapes are
    /// numbers of your own, never 0. Angles turn from the x axis towards the y axis. Its methods run on the thread of the
    /// scene's call, and what one throws comes out of that call. Scenes in one physics world must share one back end.
    /// </summary>
    public abstract class PhysicsBackend
    {
        private static long made;

        internal readonly ulong WorldId = (ulong)Interlocked.Increment(ref made);

        /// <summary>How many of the engine's units make a metre. It must not change.</summary>
        public virtual double UnitsPerMeter => 1;

        /// <summary>Makes a static body without shapes.</summary>
        public abstract ulong CreateStatic(PhysicsPoint position);
        /// <summary>Makes a dynamic body. Its shapes and its mass follow.</summary>
        public abstract ulong CreateDynamic(PhysicsPoint position, double angle, bool isAsleep);
        /// <summary>Destroys a body with its shapes, and wakes what touched it.</summary>
        public abstract void Destroy(ulong body);
        /// <summary>Adds a shape, whose number need only differ from those of the body's other shapes.</summary>
        public abstract ulong AddShape(ulong body, in ShapeDefinition shape);
        /// <summary>Destroys a shape, and wakes what touched it.</summary>
        public abstract void RemoveShape(ulong body, ulong shape);

        /// <summary>Where a body is and how it moves.</summary>
        public abstract BodyState StateOf(ulong body);
        /// <summary>Its angle, in radians.</summary>
        public abstract double AngleOf(ulong body);
        /// <summary>The corners of a box round its shapes, apart from sensors.</summary>
        public abstract (PhysicsPoint Low, PhysicsPoint High) BoxOf(ulong body);
        /// <summary>Lists those of its shapes that collide with the ground.</summary>
        public abstract void GetParts(ulong body, BodyParts parts);
        /// <summary>
        /// 0 if it no longer exists, or else a number that tells it from other bodies that have had its number, such as 1.
        /// Only this is ever given a body that the game may have destroyed.
        /// </summary>
        public abstract ulong GenerationOf(ulong body);

        /// <summary>Moves it there at once.</summary>
        public abstract void SetPlace(ulong body, PhysicsPoint position, double angle);
        /// <summary>Sets the velocity of its centre of mass, and its spin.</summary>
        public abstract void SetMotion(ulong body, PhysicsPoint velocity, double spin);
        /// <summary>
        /// Sets its mass, its centre from its position, and its inertia about that. Each point keeps its place and velocity.
        /// </summary>
        public abstract void SetMass(ulong body, float mass, PhysicsPoint centre, float inertia);
        /// <summary>A disabled body neither moves nor collides.</summary>
        public abstract void SetEnabled(ulong body, bool isEnabled);
        /// <summary>Wakes it, or puts it to sleep. An engine whose bodies never sleep need not override this.</summary>
        public virtual void SetAwake(ulong body, bool isAwake) { }

        /// <summary>
        /// Lists the enabled bodies of every kind with a shape in the box. It may add some that are only near.
        /// </summary>
        public abstract void GetBodiesIn(PhysicsPoint low, PhysicsPoint high, ICollection<ulong> bodies);
        /// <summary>Lists the dynamic bodies that the last step may have moved.</summary>
        public abstract void GetMovingBodies(ICollection<ulong> bodies);
        /// <summary>
        /// Lists the dynamic bodies that are jointed to this one, or touch it and sleep. By default, none.
        /// </summary>
        public virtual void GetBodiesRelyingOn(ulong body, ICollection<ulong> bodies) { }
        /// <summary>Subtracts this from the position of every body. Only <see cref="Scene.ShiftOrigin"/> needs it.</summary>
        public virtual void ShiftOrigin(PhysicsPoint newOrigin) =>
            throw new NotSupportedException($"{GetType().Name} does not override ShiftOrigin.");
    }
}
