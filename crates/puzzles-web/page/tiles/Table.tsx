/**
 * A board and a tray of tiles. A tile is dragged, or chosen and then given a cell, and choosing it
 * again turns it. So a mouse, a finger and a keyboard can each do everything.
 */

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Board, Cell, Hint, Look, Placement } from "../engine/commands.ts";
import { Drawing } from "../ui/markup.tsx";
import { covering, isAt, MarkedBoard } from "./MarkedBoard.tsx";
import { boxAround } from "./puzzle.ts";
import { useDrag } from "./useDrag.ts";

interface Props {
  board: Board & { tiles: Look[][] };
  hint: Hint["report"] | undefined;
  onChange: (laid: Placement[]) => void;
}

export function Table({ board, hint, onChange }: Props) {
  const { cells, tiles } = board;
  const [chosen, setChosen] = useState<number>();
  const [trayTurns, setTrayTurns] = useState<Record<number, number>>({});
  // The board comes from a worker, and a quick hand may make its next move before it does.
  const laid = useRef<Placement[]>([]);
  useLayoutEffect(() => {
    laid.current = cells.flatMap(({ row, column, piece }) =>
      piece ? { tile: piece.tile, turns: piece.turns, row, column } : [],
    );
  }, [cells]);

  const cellOf = (tile: number) => cells.find(({ piece }) => piece?.tile === tile);
  const lookOf = (tile: number) =>
    tiles[tile - 1]?.[cellOf(tile)?.piece?.turns ?? trayTurns[tile] ?? 0];
  const box = boxAround(cells[0]?.corners ?? [], 3);

  function lay(placements: Placement[]) {
    laid.current = placements;
    onChange(placements);
  }

  /** Moves a tile to a cell, or to the tray. A tile that lies there takes its former place. */
  function move(tile: number, to: Cell | undefined) {
    const from = laid.current.find((placed) => placed.tile === tile);
    const other = to && laid.current.find((placed) => placed !== from && isAt(to, placed));
    const turns = from?.turns ?? trayTurns[tile] ?? 0;
    const rest = laid.current.filter((placed) => placed !== from && placed !== other);
    if (to) rest.push({ tile, turns, row: to.row, column: to.column });
    if (other && from) rest.push({ ...other, row: from.row, column: from.column });
    setTrayTurns({ ...trayTurns, [tile]: turns });
    setChosen(to && tile);
    lay(rest);
  }

  function turn(tile: number) {
    const next = (turns: number | null = 0) => ((turns ?? 0) + 1) % (tiles[tile - 1]?.length ?? 1);
    setChosen(tile);
    if (laid.current.some((placed) => placed.tile === tile)) {
      lay(laid.current.map((it) => (it.tile === tile ? { ...it, turns: next(it.turns) } : it)));
    } else {
      setTrayTurns({ ...trayTurns, [tile]: next(trayTurns[tile]) });
    }
  }

  const { dragged, grab, wasDrag } = useDrag((tile, target) => {
    const index = target?.closest("[data-cell]")?.getAttribute("data-cell");
    move(tile, index ? cells[Number(index)] : undefined);
  });

  /** What a cell or a place in the tray does, with or without a tile in it. */
  function control(tile: number | undefined, cell?: Cell) {
    function activate() {
      if (tile === undefined) {
        if (chosen !== undefined) move(chosen, cell);
      } else if (tile === chosen) turn(tile);
      else setChosen(tile);
    }
    return {
      role: "button" as const,
      tabindex: 0,
      "aria-pressed": tile === undefined ? undefined : tile === chosen,
      "data-dragged": tile !== undefined && tile === dragged?.tile,
      onPointerDown: (event: PointerEvent) => {
        if (tile !== undefined) grab(tile, event);
      },
      // A finger on a tile drags it, and anywhere else scrolls.
      onTouchMove: (event: TouchEvent) => {
        if (tile !== undefined) event.preventDefault();
      },
      onClick: () => {
        if (!wasDrag()) activate();
      },
      onKeyDown: (event: KeyboardEvent) => {
        if (event.key === "Enter" || event.key === " ") activate();
        else if (tile !== undefined && ["Delete", "Backspace"].includes(event.key))
          move(tile, undefined);
        else return;
        event.preventDefault();
      },
    };
  }

  const wrong = [...(hint?.remove_one ?? []), ...(hint?.remove_all ?? [])];
  return (
    <div class="table">
      <MarkedBoard board={board} label="The board">
        {cells.map((cell, index) => {
          const { row, column, piece } = cell;
          const content = piece ? `tile ${piece.tile}, ${piece.edges}` : "empty";
          const isWrong = wrong.some((place) => isAt(cell, place));
          return (
            <polygon
              key={index}
              data-cell={index}
              class={isWrong ? "wrong" : hint?.hint && isAt(cell, hint.hint) ? "new" : undefined}
              aria-label={`Row ${row}, column ${column}: ${content}`}
              {...covering(cell)}
              {...control(piece?.tile, cell)}
            />
          );
        })}
      </MarkedBoard>
      <div class="stack">
        <div
          class={cells[0]?.corners.length === 3 ? "tray triangles" : "tray"}
          role="group"
          aria-label="Tiles to lay"
        >
          {tiles.map((_, index) => {
            const tile = index + 1;
            const look = cellOf(tile) ? undefined : lookOf(tile);
            return look ? (
              <svg
                key={tile}
                viewBox={box}
                aria-label={`Tile ${tile}: ${look.edges}`}
                {...control(tile)}
              >
                <Drawing svg={look.drawing} />
              </svg>
            ) : (
              <svg key={`laid ${tile}`} viewBox={box} class="vacant" aria-hidden="true">
                <polygon points={cells[0]?.corners.join(" ")} />
              </svg>
            );
          })}
        </div>
        <div class="actions">
          <button type="button" disabled={!chosen} onClick={() => chosen && turn(chosen)}>
            Turn
          </button>
          <button
            type="button"
            disabled={!chosen || !cellOf(chosen)}
            onClick={() => chosen && move(chosen, undefined)}
          >
            Put back
          </button>
        </div>
        <p class="note">Drag a tile, or choose it and then a cell. Choose it again to turn it.</p>
      </div>
      {dragged && (
        <svg class="in-hand" viewBox={box} aria-hidden="true" style={dragged.style}>
          <Drawing svg={lookOf(dragged.tile)?.drawing ?? ""} />
        </svg>
      )}
    </div>
  );
}
