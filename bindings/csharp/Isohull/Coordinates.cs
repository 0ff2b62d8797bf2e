#nullable enable

using System;

namespace Isohull
{
    public readonly partial struct PixelPoint : IEquatable<PixelPoint>
    {
        /// <summary>Makes one.</summary>
        public PixelPoint(double x, double y) => (X, Y) = (x, y);

        /// <summary>Makes one from a tuple.</summary>
        public static implicit operator PixelPoint((double X, double Y) place) => new PixelPoint(place.X, place.Y);

        /// <inheritdoc/>
        public bool Equals(PixelPoint other) => X.Equals(other.X) && Y.Equals(other.Y);
        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is PixelPoint other && Equals(other);
        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y);
        /// <summary>Whether they are equal.</summary>
        public static bool operator ==(PixelPoint left, PixelPoint right) => left.Equals(right);
        /// <summary>Whether they differ.</summary>
        public static bool operator !=(PixelPoint left, PixelPoint right) => !left.Equals(right);

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    public readonly partial struct PixelRect : IEquatable<PixelRect>
    {
        /// <summary>Makes one.</summary>
        public PixelRect(int x, int y, int width, int height) => (X, Y, Width, Height) = (x, y, width, height);

        internal PixelPoint TopLeft => (X, Y);
        internal PixelPoint BottomRight => ((double)X + Width, (double)Y + Height);

        /// <inheritdoc/>
        public bool Equals(PixelRect other) =>
            X == other.X && Y == other.Y && Width == other.Width && Height == other.Height;
        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is PixelRect other && Equals(other);
        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y, Width, Height);
        /// <summary>Whether they are equal.</summary>
        public static bool operator ==(PixelRect left, PixelRect right) => left.Equals(right);
        /// <summary>Whether they differ.</summary>
        public static bool operator !=(PixelRect left, PixelRect right) => !left.Equals(right);

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"{Width} x {Height} at ({X}, {Y})");
    }

    public readonly partial struct TileCoord : IEquatable<TileCoord>
    {
        /// <summary>Makes one.</summary>
        public TileCoord(int column, int row) => (Column, Row) = (column, row);

        /// <inheritdoc/>
        public bool Equals(TileCoord other) => Column == other.Column && Row == other.Row;
        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is TileCoord other && Equals(other);
        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(Column, Row);
        /// <summary>Whether they are equal.</summary>
        public static bool operator ==(TileCoord left, TileCoord right) => left.Equals(right);
        /// <summary>Whether they differ.</summary>
        public static bool operator !=(TileCoord left, TileCoord right) => !left.Equals(right);
    }
}
