// Plain data. Keys are spelt as in isohull's JSON, and numbers are pixels from the top left, with y down.
import type { Brush, List, Options, OutlineStyle } from "./types.generated.ts";

export type { Brush, List, Options, OutlineStyle };
export type Point = [x: number, y: number];
export type PointLike = readonly number[] | { readonly x: number; readonly y: number };
export type Rect = readonly [x: number, y: number, width: number, height: number];
export type TileCoord = [column: number, row: number];

/** Row by row: grey, grey and alpha, RGB or RGBA. A canvas's `ImageData` is one. */
export interface Image {
  readonly data: Uint8Array | Uint8ClampedArray | Uint16Array | Float32Array;
  readonly width: number;
  readonly height: number;
}

export interface ByteImage extends Image {
  readonly data: Uint8Array | Uint8ClampedArray;
}

/** RGBA with straight alpha. `new ImageData(data, width)` takes it as it is. */
export interface Picture extends ByteImage {
  readonly data: Uint8ClampedArray<ArrayBuffer>;
}

/** `#rrggbb`, `#rrggbbaa`, or numbers from 0 to 255. Without alpha it is opaque. */
export type Colour = `#${string}` | readonly [red: number, green: number, blue: number, alpha?: number];

export type Channel = "alpha" | "luma" | "red" | "green" | "blue" | "index";

/** Which part of a pixel is the sample. */
export interface ChannelOptions {
  /** The default, `auto`, takes alpha if any pixel is not opaque, and else luma. */
  channel?: Channel | "auto";
  /** Makes a colour such as `#ff00ff` empty, and every other solid. `corner` takes the top left pixel's. */
  key?: string;
}

export interface ImageOptions extends Options, ChannelOptions {
  /** Pixels of this value are empty, even with `invert`. */
  nodata?: number;
  /** A material for each sample. */
  materials?: ByteImage;
}

export interface WorldOptions extends ImageOptions {
  /** Whether the ground keeps the image's colours, or else another picture for it, of RGBA bytes. */
  colours?: boolean | ByteImage;
}

/** A closed outline. Outer rings have positive shoelace area, and holes negative. */
export interface Contour {
  points: Point[];
  /** Behind the edge from each point to the next. */
  materials?: number[];
  hole: boolean;
  /** The index of the contour that directly encloses this one. */
  parent: number | null;
  hull?: Point[];
}

/** A strictly convex part of the solid. */
export interface Polygon {
  points: Point[];
  /** Of the edge from each point to the next. */
  edges: ("surface" | "seam" | "internal")[];
  material?: number;
  tile?: TileCoord;
}

/** A stretch of outline, with the ghost vertices before and after it. */
export interface Chain {
  points: Point[];
  materials?: number[];
  loop: boolean;
  prev: Point;
  next: Point;
  tile?: TileCoord;
}

/** A mesh to draw, of one outer ring or one tile. */
export interface Triangles {
  points: Point[];
  indices: number[];
  tile?: TileCoord;
}

/** What `min_area` and fitting left out. */
export interface Dropped {
  shapes: number;
  area: number;
}

/** It has only the lists that were asked for. */
export interface Shapes {
  width: number;
  height: number;
  /** A digest of the shapes, the same on every machine and in every language. */
  hash: string;
  region?: Rect;
  tile_size?: number;
  pixels_per_meter?: number;
  outline?: OutlineStyle;
  contours?: Contour[];
  polygons?: Polygon[];
  chains?: Chain[];
  triangles?: Triangles[];
  dropped: Dropped;
}

/** `JSON.stringify` makes it the file that the command line writes. */
export interface Geometry extends Shapes {
  format: "isohull";
  version: 1;
}

/** The lists that options of the type `O` are sure to give, where `Default` are those without `emit`. */
export type ListsOf<O, Default extends List> = Required<
  Pick<
    Shapes,
    O extends { emit: readonly [List, ...List[]] }
      ? {
          [I in keyof O["emit"] & `${number}`]: O["emit"][I] extends "hulls"
            ? "contours"
            : Exclude<O["emit"][I], "hulls">;
        }[keyof O["emit"] & `${number}`] &
          keyof Shapes
      : "emit" extends keyof O
        ? never
        : O extends { per_tile: true }
          ? "chains" | "polygons"
          : "per_tile" extends keyof O
            ? never
            : Exclude<Default, "hulls">
  >
>;

/** Frames of one size. As in Tiled, the margin lies round them all and the spacing between them. */
export interface Grid {
  width: number;
  height: number;
  margin?: number;
  spacing?: number;
}

/** With neither a grid nor an atlas, the image is one frame. */
export interface SpriteOptions extends ImageOptions {
  grid?: Grid;
  /** The parsed JSON of TexturePacker or Aseprite. */
  atlas?: object;
  /** That of the image, by default `sprite`. It names a grid's frames, and picks among an atlas's textures. */
  name?: string;
}

/** Its points are relative to the top left of the upright, untrimmed frame. */
export interface Frame extends Shapes {
  name: string;
  rect: Rect;
  rotated?: true;
}

export interface Sprites<F = Frame> {
  format: "isohull-sprites";
  version: 1;
  frames: F[];
}

export interface DecomposeOptions extends Pick<Options, "max_vertices" | "pixels_per_meter"> {
  holes?: readonly (readonly PointLike[])[];
}

export interface Decomposition {
  polygons: { points: Point[] }[];
  dropped: Dropped;
}

export interface SimplifyOptions {
  epsilon?: number;
  closed?: boolean;
  /** The line never comes to cross or touch itself. */
  keep_topology?: boolean;
  /** A ring may drop its first point like any other. */
  any_start?: boolean;
}

/** The bounds and the seed of a generated world. A side may be millions of px long. */
interface Generated {
  /** Of its top left corner, by default 0. */
  x?: number;
  y?: number;
  width: number;
  height: number;
  seed?: number | bigint;
}

/** The world of a recipe. */
export interface RecipeLandscape extends Generated {
  /** Its parsed JSON. */
  recipe: object;
  /** The RGBA images of its structures, by the paths that it gives them. */
  pictures?: Readonly<Record<string, ByteImage>>;
}

/** A material of a recipe. */
export interface NamedMaterial {
  /** What samples and shapes hold. */
  id: number;
  name: string;
  colour: [red: number, green: number, blue: number, alpha: number];
}

/** The built-in generator's world. Members that are left out come from the preset. */
export interface Landscape extends Generated {
  preset?: "mixed" | "hills" | "caves" | "islands";
  /** The y about which the ground's surface lies. */
  surface?: number;
  hill_height?: number;
  hill_size?: number;
  /** How open the ground is, 0 to 100. */
  caves?: number;
  cave_size?: number;
  /** How full of floating islands the sky is, 0 to 100. */
  islands?: number;
  island_size?: number;
}

interface Carve {
  op: "carve";
  /** Materials that it leaves alone. */
  spare?: readonly number[];
  /** The damage that it does, from 1, the default, to 255. */
  power?: number;
  /** By material, the damage at which ground gives way, up to 255. Those not listed have 1. */
  strengths?: Readonly<Record<number, number>>;
}

interface Fill {
  op: "fill";
  material?: number;
  /** Without one, new ground has a plain colour for its material. */
  colour?: Colour;
}

/** It blends a colour over the ground, as strongly as its alpha says, and changes no shape. */
interface Paint extends Pick<Carve, "spare"> {
  op: "paint";
  colour: Colour;
}

/** As a line of an edits file. */
export type Edit = Brush & (Carve | Fill | Paint);

/** Where debris is, and how it moves. */
export interface Place {
  /** Of its centroid in the world. */
  position: Point;
  /** Radians, clockwise in the picture. */
  angle: number;
  /** In px and radians a second. */
  velocity: Point;
  spin: number;
  is_asleep: boolean;
}

/** Areas are counted in samples that changed side. */
export interface EditReport {
  removed: number;
  /** It ends with the last material of which any was removed. */
  removed_by_material: number[];
  added: number;
  /** Ground that a carve hit, and that has not yet given way. */
  damaged: number;
  /** Holds every sample that changed at all, if only in colour or damage. */
  changed: Rect;
}

export interface Identified {
  /** A digest of the shape, and so the same for every player. */
  id: string;
  tile: TileCoord;
}

/** What a commit changed. Apply the removals first. */
export interface Changes {
  removed: Identified[];
  polygons: (Polygon & Identified)[];
  chains: (Chain & Identified)[];
  triangles: (Triangles & Identified)[];
  /** The px that may look different, at most one rectangle a tile. */
  redraw: Rect[];
  /** Tiles that the commit's limit left for later. */
  tiles_left: number;
  /** The version of the world's shapes before and after. */
  from_version: number;
  to_version: number;
}

export interface Hit {
  point: Point;
  /** Unit, out of the solid. */
  normal: Point;
  /** Of the way from a cast's start to its end. */
  fraction: number;
  /** How far a cast got, or how far the surface is, which is negative inside the ground. */
  distance: number;
  material: number;
  tile: TileCoord;
  /** The id of the chain, or if there are no chains, of the polygon. */
  shape: string | null;
  polygon: string | null;
}

/** All within `radius` of a convex polygon. With one point it is a circle, and with two a capsule. */
export interface RoundedPolygon {
  points: readonly PointLike[];
  radius?: number;
}

/** What holds ground in place. By default, all edges but the top. */
export interface Anchors {
  left_edge?: boolean;
  right_edge?: boolean;
  top_edge?: boolean;
  bottom_edge?: boolean;
  materials?: readonly number[];
  /** Ground in these areas. */
  regions?: readonly Rect[];
  /** Connected ground of more samples stays. By default 2²⁵. */
  max_area?: number;
  /** So does ground that is wider or taller. By default 16,384. */
  max_side?: number;
}

export interface Strength {
  /** The power that a material withstands in a scene, in one hit or several: 1, the default, to 255, or `Infinity`. */
  strength?: number;
}
