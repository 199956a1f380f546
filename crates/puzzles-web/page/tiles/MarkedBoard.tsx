import type { ComponentChildren } from "preact";

import type { Board, Cell } from "../engine/commands.ts";
import { Picture } from "../ui/markup.tsx";

/** The library's picture of a board, under a layer of the page's own in the same units. */
export function MarkedBoard(props: { board: Board; label: string; children: ComponentChildren }) {
  const { svg, extent } = props.board;
  return (
    <div class="board" style={{ "--aspect": extent[0] / extent[1] }}>
      <Picture svg={svg} label={props.label} look="tiles" />
      <svg class="layer" viewBox={`0 0 ${extent.join(" ")}`} role="group" aria-label="Cells">
        {props.children}
      </svg>
    </div>
  );
}

/** The attributes of a polygon that covers a cell. */
export function covering({ centre, corners }: Cell) {
  return { points: corners.join(" "), transform: `translate(${centre.join(" ")})` };
}

export function isAt(cell: Cell, place: { row: number; column: number }): boolean {
  return cell.row === place.row && cell.column === place.column;
}
