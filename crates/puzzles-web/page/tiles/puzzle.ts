/** The fields of a tile puzzle, which solving and watching share. */

import fridge from "../../../puzzles/examples/data/fridge.txt?raw";
import macmahon from "../../../puzzles/examples/data/macmahon.txt?raw";
import slip from "../../../puzzles/examples/data/slip.csv?raw";
import type { Options, Placement, Point } from "../engine/commands.ts";
import { given } from "../ui/form.ts";
import hexagons from "./examples/hexagons.txt?raw";
import triangles from "./examples/triangles.txt?raw";

/** Each wins over the same setting in the text. */
export const NO_SETTINGS = {
  match: "",
  rotate: "",
  flip: "",
  size: "",
  board: "",
  border: "",
  use: "",
  missing: "",
  wrap: "",
};

export const EXAMPLE = { show: "", entry: "", place: "", ...NO_SETTINGS, text: fridge };

export type PuzzleFields = typeof EXAMPLE;

export const EXAMPLES = {
  "Nine cards on a fridge": fridge,
  "Nine cards, one mistyped": slip,
  "MacMahon’s 24 squares": macmahon,
  "Nine triangles": triangles,
  "Seven hexagons": hexagons,
};

export const LABELS = {
  show: "Show",
  entry: "Enter the puzzle as",
  text: "Tile file",
  place: "Tiles laid so far",
  match: "Edges that meet",
  rotate: "Tiles turn",
  flip: "Tiles turn over",
  size: "Size",
  board: "Another board",
  border: "Border",
  use: "Tiles used",
  missing: "Empty cells",
  wrap: "Opposite sides touch",
};

export function settings(fields: PuzzleFields): Options {
  return given(fields, ...(Object.keys(NO_SETTINGS) as (keyof PuzzleFields)[]));
}

/** A field lists placements as a file writes them, with semicolons between. */
export function placements(field: string): string[] {
  return field.split(";").flatMap((placement) => placement.trim() || []);
}

export function written({ tile, row, column, turns, face }: Placement): string {
  const how = (turns === null ? "" : ` turns ${turns}`) + (face ? ` face ${face}` : "");
  return `${tile} at ${row},${column}${how}`;
}

/** The `viewBox` of a tile with these corners. */
export function boxAround(corners: Point[], margin: number): string {
  const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return [left, top, Math.max(...xs) + margin - left, Math.max(...ys) + margin - top].join(" ");
}
